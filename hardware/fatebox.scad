// The whole box. `openscad -D 'part="foot"'` gives one part as it prints; sizes are in scad/sizes.scad.
include <scad/sizes.scad>
include <scad/bowl.scad>
include <scad/panel.scad>
include <scad/stand.scad>
use <scad/tray.scad>

part = "";
only = "";  // "tray", "stand", "panel" or "bowl": that group alone
travelling = false;  // shows it packed
apart = 0;  // pulls the parts away from each other, for the assembly guide

panel_at = [-215, conduit_y, 0];  // clear of the lamp, which its glass would mirror
bowls_at = [for (y = [20, -85]) [-tray.x / 2 - 65, y, 0]];
conduit_x = [panel_at.x + panel.x / 2, cover_at.x - cover.x / 2];
face = [-panel_slope, 0, 0];

// Where a point on the panel's face is, or one this far behind it.
function behind(at, depth) = panel_at + [
    -at.x,
    -at.y * cos(panel_slope) - depth * sin(panel_slope),
    face_z + at.y * sin(panel_slope) - depth * cos(panel_slope),
];

// Group, part, rotation, position, and the way that it comes apart.
placed = [
    ["tray", "tray_left", [0, 0, 0], [0, 0, 0], [-1, 0, 0]],
    ["tray", "tray_right", [0, 0, 0], [0, 0, 0], [1, 0, 0]],
    ["stand", "foot", [0, 0, 0], [0, 0, 0], [0, 1, 0]],
    ["stand", "pi_cover", [0, 180, 0], [0, 0, plate + cover.z], [0, 2, 3.5]],
    ["stand", "mast_lower", [0, 0, 0], [0, mast_y, plate + stub + seat_gap], [0, 1, 2]],
    ["stand", "mast_upper", [0, 0, 0], [0, mast_y, arm_z - mast_length + seat_gap], [0, 1, 4]],
    ["stand", "camera_plate", [0, 180, 0], [0, 0, arm_z], [0, 1, 4.8]],
    ["stand", "camera_arm", [0, 180, 0], [0, 0, arm_z + arm], [0, 1, 6]],
    ["stand", "lamp_arm", [0, 180, 0], [0, 0, arm_z + 2 * arm], [0, 1, 7]],
    ["stand", "collar", [0, 0, 0], [0, mast_y, arm_z + 2 * arm], [0, 1, 8]],
    ["wires", "conduit", [180, 0, 0], [(conduit_x[0] + conduit_x[1]) / 2, conduit_y, conduit.y], [0, 0, 0]],
    ["panel", "panel_base", [0, 0, 180], panel_at, [0, 0, 0]],
    ["panel", "panel_shell", [180, 0, 0] + face, panel_at + [0, 0, face_z], [0, 0, 6]],
    for (at = bowls_at) each [
        ["bowl", "bowl_base", [0, 0, 0], at, [0, 0, 0]],
        ["bowl", "bowl_platform", [180, 0, 0], at + [0, 0, platform_z + plate + 1], [0, 0, 4.5]],
    ],
];

// Bought parts, as boxes: group, name, rotation, middle, the way that it comes apart, and size.
bought = [
    ["stand", "Pi", [0, 0, 0], [each pi_at, plate + 13], [0, 1, 1], [85, 56, 16]],
    ["stand", "camera", [0, 0, 0], [0, -2, plate + camera_height + 5.5], [0, 1, 3.8], [25, 24, 11]],
    ["stand", "lamp", [0, 0, 0], [0, lamp_reach, plate + lamp_height + 7.5], [0, 1, 6], [300, 20, 15]],
    ["panel", "OLED", face, behind(oled_at, skin + 3.1), [0, 0, 1], [71, 43, 6]],
    for (at = buttons_at) ["panel", "button", face, behind(at, skin + 15.1), [0, 0, 1], [24, 24, 30]],
    for (at = bowls_at) each [
        ["bowl", "cell", [0, 0, 0], at + [0, 0, cell_z + cell.z / 2], [0, 0, 2], cell],
        ["bowl", "stop screw", [0, 0, 0], at + [block_x, 0, cell_z - 0.5 - stop_screw / 2], [0, 0, 1],
            [1.6, 1.6, stop_screw]],
    ],
];

// Of the mast's joints: the height, the degrees of tilt and of twist that the fit allows, and whether
// it comes apart for travel. The sections are glued together, and the camera arm flat to its shoulder.
wedged = peg_length - seat_gap;
joints = [
    for (z = [0, mast_length])
        [plate + stub + z, atan(2 * seat_play / wedged), atan(2 * seat_play / peg), z == 0],
    [arm_z, 0, atan(2 * seat_play / (mast - 4)), false],  // its lip, between the mast's rounded corners
];

// For travel it comes apart in bundles, and each is turned and moved as one.
function bundle(item) =
    item[0] == "bowl" ? (item[3].y == bowls_at[0].y ? "first bowl" : "second bowl")
    : item[0] == "panel" ? "panel"
    : item[1] == "conduit" ? "conduit"
    : item[1] == "lamp_arm" || item[1] == "lamp" ? "lamp"
    : item[0] == "stand" && item[3].z > plate + stub ? "mast"
    : "tray";

// Bundle, rotation, the point of it that is placed, and where that point lies in the tray.
back = tray.y / 2 - mast / 2 - duct.y - skin - 1;
lamp_top = arm_z + 2 * arm - lamp_height;
stowed = [
    ["tray", [0, 0, 0], [0, 0, 0], [0, 0, 0]],
    ["lamp", [0, 180, 0], [0, lamp_reach, arm_z + 2 * arm], [0, tray.y / 2 - 10.5, plate]],
    ["mast", [0, 90, 0], [0, mast_y, plate + stub], [-tray.x / 2, back, lamp_top + mast / 2]],
    ["panel", [0, 0, -90], panel_at, [58, (panel.x - tray.y) / 2 + 0.5, plate]],
    ["conduit", [0, 0, 0], [(conduit_x[0] + conduit_x[1]) / 2, conduit_y, 0], [-60, 44.5, plate]],
    ["first bowl", [0, 0, -90], bowls_at[0], [-97, -27, plate]],
    ["second bowl", [0, 0, -90], bowls_at[1], [-97, -27, plate + cap_height]],
];
caps = [for (at = bowls_at) ["bowl", "bowl_cap", [180, 0, 0], at + [0, 0, cap_height]]];
// Each item with its bundle's row. A bought one keeps its size, at place 5.
packed = [for (item = concat(placed, caps, bought), way = stowed) if (way[0] == bundle(item)) [item, way]];

// Bundle, its point that stays wired to the Pi, and the length that is free between them.
tethers = [
    ["ribbon", "mast", [0, mast_y + mast / 2, arm_z - 9], arm_z - 9 - plate - cover.z],
    ["panel's wires", "panel", panel_at, jumpers - 200],
];

module printed(name) {
    if (name == "tray_left") tray_half(-1);
    else if (name == "tray_right") tray_half(1);
    else if (name == "foot") foot();
    else if (name == "pi_cover") translate([0, 0, plate + cover.z]) rotate([0, 180, 0]) pi_cover();
    else if (name == "conduit") conduit(conduit_x[1] - conduit_x[0]);
    else if (name == "mast_lower") mast_lower();
    else if (name == "mast_upper") mast_upper();
    else if (name == "camera_plate") camera_plate();
    else if (name == "collar") collar();
    else if (name == "camera_arm") camera_arm();
    else if (name == "lamp_arm") lamp_arm();
    else if (name == "panel_base") panel_base();
    else if (name == "panel_shell") panel_shell();
    else if (name == "bowl_base") bowl_base();
    else if (name == "bowl_platform") bowl_platform();
    else if (name == "bowl_cap") bowl_cap();
    else assert(false, str("No part is called ", name));
}

// For the picture of the whole box.
module dressing() {
    color("#285f46") slab(plate, 0.5) square(tray, center = true);
    for (control = [[knob_at, 20, 16], [back_at, 13, 4], for (at = buttons_at) [at, 27, 5]])
        color("DarkRed") translate(behind(control[0], 0)) rotate(face)
            cylinder(d = control[1], h = control[2]);
    color("Black") translate(behind(oled_at, 1)) rotate(face) cube([each oled_window, 1], center = true);
    for (at = bowls_at) color("Ivory") translate(at + [0, 0, platform_z + plate + 1])
        rotate_extrude($fn = 48) polygon([[0, 0], [24, 0], [42, 30], [39, 30], [22, 3], [0, 3]]);
}

function shown(item) = only == "" || only == item[0] || (only == "stand" && item[0] == "tray");

if (part != "") {
    printed(part);
} else if (travelling) {
    for (each_one = packed) let (item = each_one[0], way = each_one[1])
        translate(way[3]) rotate(way[1]) translate(item[3] - way[2]) rotate(item[2])
            if (len(item) > 5) color("SeaGreen") cube(item[5], center = true);
            else color(way[0] == "tray" ? "SlateGray" : "Tan") render() printed(item[1]);
} else {
    for (item = placed) if (shown(item))
        color(item[0] == "tray" ? "SlateGray" : only == "" ? "#6b5a4a" : "Tan")
            translate(item[3] + apart * item[4]) rotate(item[2]) render() printed(item[1]);
    for (item = bought) if (shown(item))
        color("SeaGreen") translate(item[3] + apart * item[4]) rotate(item[2])
            cube(item[5], center = true);
    if (only == "") dressing();
}

// For the checks.
echo(facts = [
    ["placed", placed], ["bought", bought], ["bed", bed], ["tray", tray], ["floor", plate],
    ["camera_height", camera_height], ["view", view], ["pixels_per_mm", pixels_per_mm],
    ["pip_pixels", pip * pixels_per_mm],
    ["lamp_reach", lamp_reach], ["glare_reach", glare_reach],
    ["ribbon", ribbon], ["mast_y", mast_y], ["joints", joints],
    ["packed", packed], ["tethers", tethers], ["pi_mouth", [0, cover_y, plate + cover.z]],
    ["aim", [aim_tilt, aim_twist]], ["aim_error", aim_error], ["panel_slope", panel_slope],
]);
