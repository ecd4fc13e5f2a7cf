// The panel slopes towards the host. Its shell prints face down, and its base carries the Nano.
include <sizes.scad>

// On the face, as the host sees it.
oled_at = [0, 22];
buttons_at = [for (x = [-42, 0, 42]) [x, -26]];
knob_at = [60, 22];
back_at = [-60, 22];

footprint = [panel.x, panel.y * cos(panel_slope)];
face_z = skin + panel.z + panel.y / 2 * sin(panel_slope);  // its middle, above the table
screws = footprint - [14, 14];

module outline() rounded(footprint, 10);

module on_face() translate([0, 0, face_z]) rotate([panel_slope, 0, 0]) children();

module under_face(depth) {
    intersection() {
        children();
        on_face() translate([0, 0, -150 - depth]) cube(300, center = true);
    }
}

// As it stands, with the host at -y.
module standing_shell() {
    difference() {
        under_face(0) slab(skin, 150) outline();
        under_face(skin) slab(0, 150) difference() {
            offset(delta = -skin) outline();
            corners(screws + [4, 4]) square(14, center = true);
        }
        slab(0, skin + 12) corners(screws) circle(d = 2.6, $fn = 8);
        on_face() slab(-skin - 1, skin + 2) {
            translate(oled_at) square(oled_window, center = true);
            translate(oled_at) corners(oled_holes) circle(d = 2.8, $fn = 8);
            for (at = buttons_at) translate(at) circle(d = button_hole);
            translate(knob_at) circle(d = knob_hole);
            translate(back_at) circle(d = back_hole);
        }
        slab(0, conduit.y - skin) {
            translate([-footprint.x / 2, 0]) square([10, conduit.x - 2 * skin], center = true);
            translate([50, footprint.y / 2]) square([12, 10], center = true);  // to the bowls
        }
    }
}

module panel_shell() {
    rotate([0, 180, 0]) rotate([-panel_slope, 0, 0]) translate([0, 0, -face_z]) standing_shell();
}

module panel_base() {
    nano = [45, 19];
    slab(0, skin) difference() {
        outline();
        corners(screws) circle(d = 3.4, $fn = 8);
    }
    // The Nano lies on its back in a frame, pins up, its USB socket towards the Pi.
    slab(1, skin + 3) translate([20, 26]) difference() {
        square(nano + [4, 4], center = true);
        square(nano, center = true);
        translate([-nano.x / 2, 0]) square([6, 12], center = true);
    }
}
