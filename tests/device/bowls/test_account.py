from hypothesis import given
from hypothesis import strategies as st

from fatebox.bowls.account import Account

FEW = st.integers(-3, 3)
HAPPENINGS = st.tuples(st.sampled_from(["Ann", "Bob", None, "bowl", "next move"]), FEW)


@given(st.lists(HAPPENINGS, max_size=30))
def test_what_is_owed_and_what_is_astray_always_explain_the_gap(happenings):
    account, gap = Account("fate"), 0  # the ledger less the bowl
    for what, tokens in happenings:
        if what == "bowl":
            account.count(tokens, sure=tokens != 3)
            gap -= tokens
        elif what == "next move":
            account.next_move()
        else:
            account.charge({what: tokens})
            gap += tokens
        assert account.owed - account.stray == gap
        assert gap or not account.mismatched
    account.count(gap, sure=True)
    assert all(chore.done for chore in account.chores())
    assert not (account.stray or account.doubt)
