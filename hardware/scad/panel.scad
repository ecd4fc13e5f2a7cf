// The panel's shell prints face down. Its base carries the Nano.
include <sizes.scad>

skin = 2.4;
oled_at = [0, 25];
buttons_at = [for (x = [-42, 0, 42]) [x, -26]];
knob_at = [60, 25];
back_at = [-60, 25];
screws = [panel.x - 10, panel.y - 10];

module outline() offset(r = 5) square([panel.x - 10, panel.y - 10], center = true);

module panel_shell() {
    mirror([1, 0, 0]) {
        slab(0, skin) difference() {
            outline();
            translate(oled_at) square(oled_window, center = true);
            translate(oled_at) corners(oled_holes) circle(d = 2.8, $fn = 8);
            for (at = buttons_at) translate(at) circle(d = button_hole);
            translate(knob_at) circle(d = knob_hole);
            translate(back_at) circle(d = back_hole);
        }
        difference() {
            slab(0, panel.z) difference() {
                outline();
                difference() {
                    offset(delta = -skin) outline();
                    corners(screws) square(9, center = true);
                }
                corners(screws) circle(d = 2.6, $fn = 8);
            }
            translate([-25, panel.y / 2 - 5, panel.z - 12]) cube([50, 10, 13]);  // the cables
        }
    }
}

module panel_base() {
    nano = [19, 45];
    slab(0, skin) difference() {
        outline();
        corners(screws) circle(d = 3.4, $fn = 8);
    }
    // The Nano lies on its back in a frame, pins up, its USB socket towards the cables.
    slab(1, skin + 3) translate([0, 12]) difference() {
        square(nano + [4, 4], center = true);
        square(nano, center = true);
        translate([0, nano.y / 2]) square([12, 6], center = true);
    }
}
