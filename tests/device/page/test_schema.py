"""Schemathesis throws well- and ill-formed requests at every route of our own running box."""

from functools import partial

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from fatebox.app.virtual_hardware import VirtualHardware
from fatebox.app.virtual_routes import virtual_table
from fatebox.page.sources import PageSources
from fatebox.settings.file import Settings
from fatebox.sim.simulation import Simulation
from tests.device.page.running import PATIENCE_S, bare_box

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
EXAMPLES = 5
BOUNDED = settings(
    max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
ANY_VALUE = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(["Ann", "Ogre", 1]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


def test_no_request_is_a_server_error(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    hardware = Simulation(Settings().simulated())
    monkeypatch.setattr(VirtualHardware, "waking", False)  # this box has no camera to wait for
    with bare_box(
        tmp_path / "data",
        PageSources(addition=partial(virtual_table, hardware, None, lambda: None)),
    ) as box:
        schema = schemathesis.openapi.from_dict(box.get("openapi.json"))
        operations = [each.ok() for each in schema.get_all_operations()]
        assert len(operations) > 35
        box.start()
        for operation in (each for each in operations if not each.path.endswith("/events")):
            if not box.state["asking"]:
                box.http.post("moves/check", json={"args": {"who": "Ann", "death": True}})
            _try_out(operation, box)
    hardware.bowls.close()


def _try_out(operation, box):
    modes = [GenerationMode.POSITIVE, GenerationMode.NEGATIVE]

    @BOUNDED
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes))
    def attempt(case):
        # With a made-up key nothing would get past the door.
        case.headers["Authorization"] = f"Bearer {box.key}"
        case.call_and_validate(base_url=box.url, checks=CHECKS, timeout=PATIENCE_S)

    attempt()


def test_no_value_for_a_real_moves_field_is_a_server_error(box):
    """The schema cannot know the games' moves, so its requests seldom reach them."""
    moves = []
    for game in box.get("games"):
        campaign = box.start(game["id"])["campaign"]["id"]
        for move in box.box.state.view.game.moves.values():
            moves.append((campaign, move.name, [param.name for param in move.params]))

    @settings(BOUNDED, max_examples=100)
    @given(st.sampled_from(moves), st.data())
    def attempt(move, data):
        campaign, name, fields = move
        box.post(f"campaigns/{campaign}/resume")
        args = {"who": "Ann"} if "who" in fields else {}
        if fields:
            args[data.draw(st.sampled_from(fields))] = data.draw(ANY_VALUE)
        for path in (f"moves/{name}/form", f"moves/{name}"):
            assert box.http.post(path, json={"args": args}).status_code in (200, 409, 422)
        if box.box.state.view.open:
            box.post("cancel")

    attempt()
