// The tray prints as two halves, dovetailed under the mat and bolted to the stand's foot.
include <sizes.scad>

bolt = [25, plate + 14];  // either side of the joint, and above the table

module bolt_holes() {
    for (x = [-bolt.x, bolt.x])
        translate([x, tray.y / 2 - 1, bolt.y]) rotate([-90, 0, 0])
            cylinder(d = 3.4, h = wall + plate + 2, $fn = 8);
}

module left_of_joint() {
    translate([-tray.x, -tray.y]) square([tray.x, 2 * tray.y]);
    for (y = [-0.35, 0, 0.35] * tray.y)
        translate([0, y]) polygon([[-1, -8], [14, -14], [14, 14], [-1, 8]]);
}

module half(side) {
    if (side < 0) intersection() { children(); left_of_joint(); }
    else difference() { children(); offset(delta = fit) left_of_joint(); }
}

module tray_half(side) {
    outside = tray + [2, 2] * wall;
    difference() {
        slab(0, plate + wall_height) half(side) rounded(outside, wall);
        slab(plate, wall_height + 1) square(tray, center = true);
        bolt_holes();
    }
}
