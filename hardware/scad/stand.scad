// The foot carries the Pi and the mast. Two arms share the mast's top peg: camera and lamp.
include <sizes.scad>
use <tray.scad>

peg_length = 2 * arm;
pi_y = mast_y + mast / 2 + 48;

module socket() square(peg + 2 * fit, center = true);

module foot() {
    near = tray.y / 2 + wall;
    difference() {
        translate([-50, near, 0]) union() {
            cube([100, pi_y + 36 - near, plate]);
            cube([100, plate, plate + wall_height]);
        }
        bolt_holes();
    }
    slab(0, plate + peg_length) translate([0, mast_y]) square(peg, center = true);
    slab(0, plate + 5) translate([0, pi_y]) corners(pi_holes) post(6, 2.3);
}

module mast_section() {
    difference() {
        slab(0, mast_length) square(mast, center = true);
        slab(-1, peg_length + 2) socket();
    }
    // The peg is a little short, so that an M3 screw and washer clamp both arms to the shoulder.
    slab(mast_length - 1, peg_length) difference() {
        square(peg, center = true);
        circle(d = 2.6, $fn = 8);
    }
}

// Drawn lens upwards, as it prints. The lens is between the two holes nearer the ribbon.
module camera_arm() {
    module holes() translate([0, -camera_holes.y / 2]) corners(camera_holes) children();
    slab(0, arm) difference() {
        union() {
            translate([-mast / 2, 0]) square([mast, mast_y + mast / 2]);
            translate([-15, -18]) square([30, 28]);
        }
        translate([0, mast_y]) socket();
        holes() circle(d = 1.8, $fn = 8);
    }
    slab(arm - 1, 5) holes() post(4.4, 1.8);
}

// Two cable ties hold the lamp under the crossbar.
module lamp_arm() {
    slab(0, arm) difference() {
        union() {
            translate([-mast / 2, mast_y - mast / 2]) square([mast, lamp_reach - mast_y + mast / 2]);
            translate([0, lamp_reach]) square([120, 20], center = true);
        }
        translate([0, mast_y]) socket();
        translate([0, lamp_reach]) corners([100, 20]) square([6, 4], center = true);
    }
}
