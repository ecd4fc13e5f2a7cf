// The whole box. `openscad -D 'part="foot"'` gives one part as it prints; sizes are in scad/sizes.scad.
include <scad/sizes.scad>
include <scad/bowl.scad>
include <scad/panel.scad>
include <scad/stand.scad>
use <scad/tray.scad>

part = "";
only = "";  // "tray", "stand", "panel" or "bowl": that group alone
apart = 0;  // pulls the parts away from each other, for the assembly guide

panel_at = [-165, tray.y / 2 + 85, 0];
bowls_at = [for (y = [55, -55]) [-tray.x / 2 - 70, y, 0]];

// Group, part, rotation, position, and the way that it comes apart.
placed = [
    ["tray", "tray_left", [0, 0, 0], [0, 0, 0], [-1, 0, 0]],
    ["tray", "tray_right", [0, 0, 0], [0, 0, 0], [1, 0, 0]],
    ["stand", "foot", [0, 0, 0], [0, 0, 0], [0, 1, 0]],
    ["stand", "mast_section", [0, 0, 0], [0, mast_y, plate], [0, 1, 1.5]],
    ["stand", "mast_section", [0, 0, 0], [0, mast_y, plate + mast_length], [0, 1, 3]],
    ["stand", "camera_arm", [0, 180, 0], [0, 0, arm_z + arm], [0, 1, 4.5]],
    ["stand", "lamp_arm", [0, 0, 0], [0, 0, arm_z + arm], [0, 1, 5.5]],
    ["panel", "panel_base", [0, 0, 180], panel_at, [0, 0, 0]],
    ["panel", "panel_shell", [180, 0, 0], panel_at + [0, 0, skin + panel.z], [0, 0, 5]],
    for (at = bowls_at) each [
        ["bowl", "bowl_base", [0, 0, 0], at, [0, 0, 0]],
        ["bowl", "bowl_platform", [180, 0, 0], at + [0, 0, platform_z + plate + 1], [0, 0, 2.5]],
    ],
];

// Bought parts, as boxes: group, name, size, middle, and the way that it comes apart.
bought = [
    ["stand", "Pi", [85, 56, 16], [10, pi_y, plate + 13], [0, 1, 1]],
    ["stand", "camera", [25, 24, lens_drop - 4], [0, -2, arm_z - 2 - lens_drop / 2], [0, 1, 3.5]],
    ["stand", "lamp", [300, 20, 15], [0, lamp_reach, plate + lamp_height + 7.5], [0, 1, 4.5]],
    ["panel", "OLED", [71, 43, 6], panel_at + [-oled_at.x, -oled_at.y, panel.z - 3], [0, 0, 1]],
    for (at = bowls_at) ["bowl", "cell", cell, at + [0, 0, cell_z + cell.z / 2], [0, 0, 1]],
];

module printed(name) {
    if (name == "tray_left") tray_half(-1);
    else if (name == "tray_right") tray_half(1);
    else if (name == "foot") foot();
    else if (name == "mast_section") mast_section();
    else if (name == "camera_arm") camera_arm();
    else if (name == "lamp_arm") lamp_arm();
    else if (name == "panel_base") panel_base();
    else if (name == "panel_shell") panel_shell();
    else if (name == "bowl_base") bowl_base();
    else if (name == "bowl_platform") bowl_platform();
    else assert(false, str("No part is called ", name));
}

function shown(item) = only == "" || only == item[0] || (only == "stand" && item[0] == "tray");

if (part != "") {
    printed(part);
} else {
    for (item = placed) if (shown(item))
        color(item[0] == "tray" ? "SlateGray" : "Tan")
            translate(item[3] + apart * item[4]) rotate(item[2]) render() printed(item[1]);
    for (item = bought) if (shown(item))
        color("SeaGreen") translate(item[3] + apart * item[4]) cube(item[2], center = true);
}

// For the checks.
echo(facts = [
    ["placed", placed], ["bought", bought], ["bed", bed], ["tray", tray], ["floor", plate],
    ["camera_height", camera_height], ["view", view], ["pixels_per_mm", pixels_per_mm],
    ["pip_pixels", pip * pixels_per_mm],
    ["lamp_reach", lamp_reach], ["glare_reach", glare_reach],
    ["ribbon", ribbon],
]);
