// The foot carries the mast, and the Pi under its cover. The cables come down an open duct behind the mast.
include <sizes.scad>
use <tray.scad>

cover_y = mast_y + mast / 2 + duct.y + skin;  // where the cover meets the duct
cover_at = [-12, cover_y + cover.y / 2];
pi_at = [10, cover_y + 36];  // its USB sockets face the panel, and its power socket the host
conduit_y = cover_y + 30;

module socket() square(peg + 2 * fit, center = true);

// It starts a little inside the shoulder, which is at 0.
module tapered_peg(length = peg_length) {
    across = function(z) peg - 2 * z * tan(taper);
    translate([0, 0, -1]) linear_extrude(length + 1, scale = across(length) / across(-1))
        square(across(-1), center = true);
}

module cover_outline() translate(cover_at) rounded([cover.x, cover.y], 8);

// The duct is open down its back.
module mast_outline() difference() {
    translate([0, (duct.y + skin) / 2]) rounded([mast, mast + duct.y + skin], 2);
    translate([0, (mast + duct.y) / 2]) square(duct, center = true);
    translate([0, mast / 2 + duct.y]) square([duct_slit, 3 * skin], center = true);
}

module foot() {
    near = tray.y / 2 + wall;
    slab(0, plate) hull() {
        translate([-50, near]) square([100, 1]);
        cover_outline();
    }
    difference() {
        translate([-50, near, 0]) cube([100, plate, plate + wall_height]);
        bolt_holes();
    }
    translate([0, mast_y, plate]) {
        difference() {
            slab(-1, stub + 1) mast_outline();
            slab(0, cover.z - skin) translate([0, mast / 2 + duct.y]) square([duct.x, 8], center = true);
        }
        translate([0, 0, stub]) tapered_peg();
    }
    slab(0, plate + 5) translate(pi_at + [10, 0]) corners(pi_holes) post(6, 2.3);
    // The cover is a push fit over these.
    slab(0, plate + 4) intersection() {
        translate(cover_at) corners([cover.x, cover.y]) square(16, center = true);
        offset(delta = -skin - fit) cover_outline();
    }
}

// Drawn where it stands; `printed` turns it over.
module pi_cover() {
    difference() {
        slab(plate, cover.z) cover_outline();
        slab(plate - 1, cover.z - skin + 1) offset(delta = -skin) cover_outline();
        slab(cover.z, 10) for (x = [-3:3]) translate(pi_at + [9 * x, 0]) square([3, 44], center = true);
        slab(0, plate + cover.z - skin) translate([0, cover_y]) square([duct.x, 10], center = true);
        slab(0, plate + 16) translate([pi_at.x + 31, cover_y + cover.y]) square([16, 10], center = true);
        slab(0, conduit.y - skin) translate([cover_at.x - cover.x / 2, conduit_y])
            square([10, conduit.x - 2 * skin], center = true);
    }
}

// A roof over the wires between the Pi and the panel. It prints on its back.
module conduit(length) {
    slab(0, skin) square([length, conduit.x], center = true);
    slab(0, conduit.y) for (side = [-1, 1])
        translate([0, side * (conduit.x - skin) / 2]) square([length, skin], center = true);
}

// It stands `seat_gap` above the shoulder below it.
module mast_section() {
    difference() {
        slab(0, mast_length - seat_gap) mast_outline();
        translate([0, 0, 0.1 - seat_gap]) tapered_peg(peg_length + 4);
    }
}

module mast_lower() {
    mast_section();
    translate([0, 0, mast_length - seat_gap]) tapered_peg();
}

module mast_upper() {
    difference() {
        mast_section();
        slab(mast_length - seat_gap - 11, 4) square([duct.x, mast + 2], center = true);  // for the ribbon
    }
    // The peg is a little short, so that a thumbscrew and washer clamp the arms to the shoulder.
    slab(mast_length - seat_gap - 1, peg_length) difference() {
        square(peg, center = true);
        circle(d = 2.6, $fn = 8);
    }
}

module aim_screws() for (angle = [30, 150, 270]) rotate(angle) children();

// Drawn top down, as it prints. Its head has a curved slot for each of the aiming screws.
module camera_arm() {
    slab(0, arm) difference() {
        translate([-mast / 2, aim_radius + 10]) square([mast, mast_y + mast / 2 - aim_radius - 10]);
        translate([0, mast_y]) socket();
    }
    // A lip, which lies flat on the mast's face and so squares the arm.
    slab(arm - 1, 7) translate([-mast / 2, mast_y - mast / 2 - plate]) square([mast, plate]);
    slab(0, arm - spring) difference() {
        hull() {
            circle(aim_radius + 7, $fn = 36);
            translate([0, aim_radius + 30]) square(mast, center = true);
        }
        aim_screws() hull() for (turn = [-aim_twist, 0, aim_twist])
            rotate(turn) translate([aim_radius, 0]) circle(d = 3.9, $fn = 12);
    }
}

// Drawn lens upwards, as it prints. The lens is between the two holes nearer the ribbon.
module camera_plate() {
    module holes() translate([0, -camera_holes.y / 2]) corners(camera_holes) children();
    slab(0, camera_plate) difference() {
        circle(aim_radius + 5, $fn = 36);
        aim_screws() translate([aim_radius, 0]) circle(d = 2.6, $fn = 8);
        holes() circle(d = 1.8, $fn = 8);
    }
    slab(camera_plate - 1, 5) holes() post(4.4, 1.8);
}

// Drawn top down. Two cable ties hold the lamp under the crossbar.
module lamp_arm() {
    slab(0, arm) difference() {
        translate([-mast / 2, mast_y - mast / 2]) square([mast, lamp_reach - mast_y + mast / 2]);
        translate([0, mast_y]) socket();
    }
    slab(0, arm_z + 2 * arm - (plate + lamp_height + 15)) translate([0, lamp_reach]) difference() {
        rounded([120, 20], 6);
        corners([96, 20]) square([6, 4], center = true);
    }
}

// It caps the arms. Moved under them, it raises the camera.
module collar() {
    slab(0, collar) difference() {
        rounded([mast, mast], 2);
        socket();
    }
}
