"""Running a scenario from the host's phone, and writing one there."""

from playwright.sync_api import expect

from fatebox.page.guard import MOST_BODY_BYTES
from tests.device.page.running import FROM_AFAR


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_scenario_is_written_loaded_and_run_on_a_phone(box, visit):
    box.start()
    page = visit(f"{box.url}#scenario")
    tap(page, "Write a new one")
    page.get_by_label("Title", exact=True).fill("The Well")
    page.get_by_label("Scene title").fill("The yard")
    tap(page, "Add a clue")
    page.get_by_label("What it says").fill("The rope is wet.")
    page.get_by_label("Add a foe").select_option("Ghoul")
    tap(page, "Add a check")
    page.get_by_label("What it is for").fill("Look down")
    tap(page, "Save")
    expect(page.locator(".editor .problem")).to_contain_text("check 1: A check needs")
    page.reload()
    tap(page, "More Turns")
    tap(page, "Save")
    expect(page.locator(".toast")).to_have_attribute("data-tone", "done")
    for name in ("Load The Well", "Begin: The yard", "Tell Bob Clue 1", "Reveal Ghoul"):
        tap(page, name)
    tap(page, "Call Look down")
    expect(page.locator(".stage .why")).to_have_text("Look down")
    assert [(w["who"], w["text"]) for w in box.state["whispers"]] == [
        ("Bob", "Clue 1: The rope is wet.")
    ]
    assert "rope" not in str([box.get(path, view="table") for path in ("state", "story")])


def test_a_long_scenario_is_saved_and_imported_by_the_host_alone(box):
    scenario = box.get("scenarios/whole", title=box.get("scenarios")[0]["title"])
    scenario["title"] = "A long one"
    scenario["scenes"] += [{"title": f"Room {n}", "notes": "Dust. " * 900} for n in range(20)]
    box.post("scenarios", **scenario)
    file = box.http.get("scenarios/export", params={"title": "A long one"}).content
    assert len(file := file.replace(b"Dust", b"Soot")) > MOST_BODY_BYTES
    assert box.http.post("scenarios/import", content=file).status_code == 412
    assert box.http.post("scenarios/import?replace=true", content=file).status_code == 200
    assert box.client(**FROM_AFAR).post("scenarios/import", content=file).status_code == 413
