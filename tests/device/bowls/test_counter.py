import pytest

from fatebox.bowls.protocol import BadSample, Sample
from fatebox.bowls.sensor import Sensor
from tests.soak.bowls import Evening, measure, share


@pytest.fixture
def bowl():
    evening = Evening(seed=3)
    evening.watch(5)
    return evening


def after(bowl, seconds):
    """The steps counted in that time."""
    bowl.steps.clear()
    bowl.watch(bowl.samples / 10 + seconds)
    return [step for _, step in bowl.steps]


def counted(bowl, seconds):
    return [step.tokens for step in after(bowl, seconds)]


def test_an_evening_is_counted_right_in_time_with_no_phantom():
    tally, _ = measure(evenings=1, seed=2)
    assert share(tally, "right in time") >= 0.99
    assert tally["phantom"] == 0


def test_hours_of_drift_count_for_nothing(bowl):
    memory, levels = bowl.counter.memory, []
    for _ in range(10):
        assert counted(bowl, 1800) == []
        levels.append(memory.level / memory.token)
    assert max(levels) - min(levels) > 0.6  # enough to miscount a total


@pytest.mark.parametrize("disturbance", ["thump", "shake", "rummage"])
def test_a_disturbance_counts_for_nothing(bowl, disturbance):
    for _ in range(30):
        assert counted(bowl, getattr(bowl.scale, disturbance)() + 3) == []


def test_tokens_taken_from_a_lifted_bowl_are_counted_when_it_is_back(bowl):
    bowl.scale.lift(10)
    assert counted(bowl, 4) == []
    assert bowl.counter.lifted
    bowl.scale.take(2)
    assert counted(bowl, 12) == [-2]


def test_a_mug_on_the_bowl_is_not_tokens(bowl):
    bowl.scale.offset += 300 * bowl.scale.counts_per_gram
    assert counted(bowl, 40) == []
    assert bowl.counter.stuck
    bowl.scale.offset -= 300 * bowl.scale.counts_per_gram
    assert counted(bowl, 5) == []
    assert not bowl.counter.stuck


def test_a_handful_is_unsure_and_an_empty_bowl_ends_a_miscount(bowl):
    (step,) = after(bowl, bowl.scale.drop(8) + 4)
    assert step.tokens == pytest.approx(8, abs=1)
    assert not step.sure
    bowl.counter.memory.count += 2
    after(bowl, bowl.scale.take(18) + 4)
    assert bowl.counter.memory.count == 0


def test_a_weight_between_two_counts_is_unsure_and_leans_to_what_is_owed(bowl):
    for owed in (2, 3):
        bowl.counter.expected = {owed}
        bowl.scale.offset += 2.47 * bowl.counter.memory.token
        (step,) = after(bowl, 4)
        assert (step.tokens, step.sure) == (owed, False)


def test_a_table_that_trembles_all_evening_is_counted_on_all_the_same(bowl):
    bowl.scale.noise_g = 0.12
    after(bowl, 300)
    assert counted(bowl, bowl.scale.drop(2) + 5) == [2]


def test_eighty_samples_a_second_are_averaged_to_the_same_pace():
    sensor = Sensor(0, 0.1)
    for index in range(1, 241):
        sensor.hear(Sample(0, round(index * 12.5), 1000 + 300 * (-1) ** index))
    assert 30 <= sensor.readings <= 40
    assert sensor.wobble < 100


def test_one_bad_sample_is_no_fault():
    sensor = Sensor(0, 0.1)
    for index in range(1, 9):
        sensor.hear(BadSample(0, "ones"))
        assert not sensor.wiring_fault
        sensor.hear(Sample(0, 100 * index, 3))
