// Every size, in millimetres. The origin is the middle of the tray, on the table; the mast is at +y.
// Modules differ between sellers: measure yours before you print.

bed = 220;
fit = 0.25;  // play on each side of a joint
$fn = 24;

tray = [300, 200];  // inside
wall = 4;
wall_height = 30;
plate = 4;  // the tray's floor, and the other flat parts
skin = 2.4;  // the covers

camera_height = 300;  // from the tray's floor to the lens
view_angle = 66;  // across, of a Camera Module 3. Its stated 41 down is rounded up: 16:9 gives 40.1
view_pixels = [1536, 864];  // as the driver delivers them
camera_holes = [21, 12.5];
camera_plate = 3;
lens_drop = camera_plate + 15;  // below the arm, with the 4 mm spacers

aim_radius = 20;  // of the three screws that the camera hangs from
spring = 6;  // the gap that each screw's spring holds open; it can change by half
aim_twist = 8;  // degrees each way, in the screws' slots
aim_error = [0.5, 1];  // the degrees of tilt and of twist that are left after aiming by eye

lamp_reach = 250;  // from the middle of the tray
lamp_height = camera_height + 10;  // from the tray's floor to the face of a 15 mm bar
card = [70, 120];
card_curl = 3;  // degrees
pip = 3;

mast = 24;
stub = 54;  // the part of the mast that is one with the foot
peg = 18;
taper = 4;  // degrees, of the two pegs under the mast's sections; they wedge, so they have no `fit`
seat_gap = 1.5;  // a wedged socket stops this far short of the shoulder
seat_play = 0.04;  // on each side, for the ridges of the print; assumed, not measured
arm = 10;
collar = 10;
duct = [19, 9];  // inside: the ribbon, and the lamp's cable
duct_slit = 12;  // down its back: the ribbon bends in and out, and is never threaded
pi_holes = [58, 49];
cover = [148, 72, 44];  // with room for plugs and jumpers
conduit = [36, 20];

panel = [162, 110, 20];  // its face, and the height of its front edge
panel_slope = 35;
oled_window = [57, 29];  // 2.42 inch
oled_holes = [67, 39];
button_hole = 24.4;
back_hole = 12.4;
knob_hole = 7.4;

cell = [80, 12.7, 12.7];  // a 1 kg bar
cell_holes = [20, 35];  // from its middle, at each end
stop_gap = 0.8;  // the fixed stop; the screw under the cell is set closer
stop_screw = 6;  // an M3 grub screw
cap_gap = 4;  // between a platform and its travelling cap, with room for rubber feet
jumpers = 500;  // from the Pi to the panel

// What follows from them.
mast_y = tray.y / 2 + wall + plate + 4 + mast / 2;
arm_z = plate + camera_height + lens_drop;
mast_length = (arm_z - plate - stub) / 2;
peg_length = 2 * arm + collar;
aim_tilt = asin(spring / 2 / aim_radius);
pixels_per_mm = view_pixels.x / (2 * camera_height * tan(view_angle / 2));
view = view_pixels / pixels_per_mm;
ribbon = mast_y + plate + camera_height + collar + 55;
// A card at the near edge mirrors into the lens any lamp that is nearer than this.
glare_reach = tray.y / 2 + lamp_height * tan(atan(tray.y / 2 / camera_height) + 2 * card_curl);

assert(view.x >= tray.x + 10 && view.y >= tray.y + 10, "The tray is not in view: raise camera_height.");
assert(3 * card.x + 4 * 10 <= tray.x && card.y + 20 <= tray.y, "Three cards do not fit the tray.");
assert(pip * pixels_per_mm >= 10, "Pips are too small to read: lower camera_height.");
assert(lamp_reach >= glare_reach, "Cards will mirror the lamp: raise lamp_reach.");
assert(ribbon <= 500, "The camera needs a ribbon over 500 mm, and long ones hang.");

module corners(span) {
    for (x = [-1, 1], y = [-1, 1]) translate([x * span.x / 2, y * span.y / 2]) children();
}

module rounded(size, radius) {
    offset(r = radius) square(size - [2, 2] * radius, center = true);
}

module slab(z, height) {
    translate([0, 0, z]) linear_extrude(height) children();
}

module post(outside, inside) {
    difference() {
        circle(d = outside, $fn = 12);
        circle(d = inside, $fn = 8);
    }
}
