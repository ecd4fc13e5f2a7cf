# make export     writes each printed part to build/ as STL; SET='-D camera_height=310' changes a size
# make check      exports, then checks that the parts print and fit together
# make pictures   redraws the manual's pictures (needs a display, or xvfb-run)

BUILD ?= build
PYTHON ?= $(firstword $(wildcard ../.venv/bin/python) python3)
PICTURES ?= ../docs/images
PARTS = tray_left tray_right foot mast_section camera_arm lamp_arm \
	panel_base panel_shell bowl_base bowl_platform
SOURCES = fatebox.scad $(wildcard scad/*.scad)
OPENSCAD = openscad --quiet --hardwarnings $(SET)
DRAW = $(OPENSCAD) fatebox.scad --colorscheme Tomorrow --viewall --autocenter

.PHONY: export check wiring pictures clean
.DELETE_ON_ERROR:

export: $(BUILD)/facts.echo $(PARTS:%=$(BUILD)/%.stl)

# OpenSCAD puts a failed assertion in the file and still succeeds.
$(BUILD)/facts.echo: $(SOURCES)
	@mkdir -p $(BUILD)
	openscad $(SET) -o $@ fatebox.scad
	@! grep -E '^(ERROR|WARNING)' $@

$(BUILD)/%.stl: $(BUILD)/facts.echo
	$(OPENSCAD) -D 'part="$*"' -o $@ fatebox.scad

check: export
	$(PYTHON) check.py $(BUILD)

wiring:
	@mkdir -p $(PICTURES)
	$(PYTHON) -c 'from wireviz.wv_cli import wireviz; wireviz()' -f s -o $(PICTURES) wiring.yml

pictures: wiring
	$(DRAW) --imgsize 1000,800 --camera 0,0,0,60,0,205,0 -o $(PICTURES)/build-box.png
	$(DRAW) --imgsize 800,800 --camera 0,0,0,68,0,240,0 -D 'only="stand"' -D apart=22 \
		-o $(PICTURES)/build-stand.png
	$(DRAW) --imgsize 700,560 --camera 0,0,0,68,0,200,0 -D 'only="panel"' -D apart=18 \
		-o $(PICTURES)/build-panel.png
	$(DRAW) --imgsize 700,560 --camera 0,0,0,74,0,35,0 -D 'only="bowl"' -D apart=18 \
		-o $(PICTURES)/build-bowls.png

clean:
	rm -rf $(BUILD)
