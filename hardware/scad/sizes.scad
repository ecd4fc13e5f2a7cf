// Every size, in millimetres. The origin is the middle of the tray, on the table; the mast is at +y.
// Modules differ between sellers: measure yours before you print.

bed = 220;
fit = 0.25;  // play on each side of a joint
$fn = 24;

tray = [300, 200];  // inside
wall = 4;
wall_height = 30;
plate = 4;  // the tray's floor, and the other flat parts

camera_height = 300;  // from the tray's floor to the lens
view_angles = [66, 41];  // Camera Module 3
view_pixels = 2304;
camera_holes = [21, 12.5];
lens_drop = 15;  // below the arm, with the 4 mm spacers

lamp_reach = 250;  // from the middle of the tray
card = [70, 120];
card_curl = 3;  // degrees
pip = 3;

mast = 24;
peg = 14;
arm = 10;
pi_holes = [58, 49];

panel = [170, 110, 40];
oled_window = [57, 29];  // 2.42 inch
oled_holes = [67, 39];
button_hole = 24.4;
back_hole = 12.4;
knob_hole = 7.4;

cell = [80, 12.7, 12.7];  // a 1 kg bar
cell_holes = [20, 35];  // from its middle, at each end
stop_gap = 0.8;  // the fixed stops; the screw under the cell is set closer

// What follows from them.
mast_y = tray.y / 2 + wall + plate + 4 + mast / 2;
arm_z = plate + camera_height + lens_drop;
mast_length = (arm_z - plate) / 2;
lamp_height = camera_height + lens_drop + arm - 15;  // to the face of a 15 mm bar
view = [for (angle = view_angles) 2 * camera_height * tan(angle / 2)];
pixels_per_mm = view_pixels / view.x;
ribbon = mast_y + arm_z + 40;
// A card at the near edge mirrors into the lens any lamp that is nearer than this.
glare_reach = tray.y / 2 + lamp_height * tan(atan(tray.y / 2 / camera_height) + 2 * card_curl);

assert(view.x >= tray.x + 10 && view.y >= tray.y + 10, "The tray is not in view: raise camera_height.");
assert(3 * card.x + 4 * 10 <= tray.x && card.y + 20 <= tray.y, "Three cards do not fit the tray.");
assert(pip * pixels_per_mm >= 12, "Pips are too small to read: lower camera_height.");
assert(lamp_reach >= glare_reach, "Cards will mirror the lamp: raise lamp_reach.");
assert(ribbon <= 500, "The camera needs a ribbon over 500 mm, and long ones hang.");

module corners(span) {
    for (x = [-1, 1], y = [-1, 1]) translate([x * span.x / 2, y * span.y / 2]) children();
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
