//! What stands against the school's walls or hangs on them.

use crate::levels::prelude::*;

const BRASS: Vec3 = rgb(0xd0a850);
const CHALK: Vec3 = rgb(0xe8ece4);

/// Four doors, pale so that each wing can tint them.
pub fn lockers(at: TexelPos) -> Texel {
    let (door, y) = ((at.p.x / 64.0) as i32, at.p.y);
    let x = repeat(at.p.x - 32.0, 64.0);
    let mut texel = Texel::new(rgb(0x808080), 0.45);
    texel.inlay(rectangle(vec2(x, y - 122.0), 29.0, 116.0), || {
        let mut leaf = Texel::new(rgb(0xc8c8c4), 0.62 + 0.12 * at.noise(40.0, 2, 220));
        leaf.colour *= 0.85 + 0.25 * at.noise_xy(20.0, 70.0, 3, 227);
        leaf.colour *= 0.86 + 0.2 * random(door, 0, 221);
        let slots = band(y, 20.0, 52.0).min(band(y, 196.0, 220.0));
        let slot = rectangle(vec2(x, repeat(y, 8.0)), 17.0, 1.5).max(slots);
        leaf.plate(slot, SOOT * 2.0, 0.25);
        leaf.plate(rectangle(vec2(x, y - 68.0), 11.0, 6.0), rgb(0xf0ece0), 0.75);
        let number = ["21", "22", "23", "24"][door as usize];
        leaf.tint(SOOT, coverage(text(vec2(x, y - 68.0), number, 9.0)));
        leaf.plate(rectangle(vec2(x - 19.0, y - 122.0), 5.0, 16.0), SOOT * 3.0, 0.4);
        leaf.bulge(segment(vec2(x, y), vec2(19.0, 111.0), vec2(19.0, 122.0)), 2.2, CHALK, 0.7);
        leaf.bulge(vec2(x - 19.0, y - 131.0).length(), 4.0, BRASS, 0.7);
        leaf
    });
    texel.inlay(243.0 - y, || Texel::new(SOOT * 2.5, 0.3));
    texel
}

/// A case of six shelves.
pub fn books(at: TexelPos) -> Texel {
    const SPINES: [u32; 7] = [0x8c2820, 0x24523c, 0x283c6c, 0xa07838, 0x54301c, 0xc0b08c, 0x642848];
    let (shelf, down) = (((at.p.y - 10.0) / 39.0).floor(), (at.p.y - 10.0).rem_euclid(39.0));
    let across = at.p.x / 6.4 + 0.45 * libm::sinf(at.p.x * 0.19 + shelf * 2.0);
    let (book, shelf) = (across.floor() as i32, shelf as i32);
    let roll = |seed| random(book, shelf, seed);
    // Runs of three are volumes of one work.
    let set = |seed| random(if roll(229) < 0.7 { book / 3 } else { book + 99 }, shelf, seed);
    let top = 3.0 + 10.0 * set(222) + if roll(223) < 0.06 { 39.0 } else { 0.0 };
    let mut texel = Texel::new(rgb(0x1c120c), 0.1);
    texel.inlay(top - down, || {
        let bulge = 1.0 - (2.0 * across.rem_euclid(1.0) - 1.0).powi(4);
        let cloth = rgb(SPINES[(set(224) * 6.99) as usize]) * (0.55 + 0.6 * bulge);
        let mut spine = Texel::new(cloth * (0.85 + 0.3 * roll(225)), 0.4 + 0.2 * bulge);
        let gilt = band(down - top, 3.0, 4.2).min(band(down - top, 8.0, 8.0 + 5.0 * set(226)));
        spine.tint(BRASS, 0.6 * bulge * coverage(gilt.min(band(down, 30.0, 31.0))));
        spine
    });
    texel.inlay((34.5 - down).min(at.p.y - 10.0).min(240.0 - at.p.y), || oak(at, 0.8));
    texel.inlay(repeat(at.p.x, 128.0).abs() - 5.0, || upright_oak(at, 0.85));
    texel
}

/// A pair of doors under a fanlight.
pub fn door(at: TexelPos) -> Texel {
    let (x, y) = ((at.p.x - 128.0).abs(), at.p.y);
    let mut texel = upright_oak(at, 0.85);
    texel.inlay(y - 14.0, || oak(at, 0.95));
    let glass = |texel: &mut Texel, outline: f32| {
        texel.groove(outline - 2.0, 1.5);
        texel.inlay(outline, || {
            let frost = 0.3 * at.noise(4.0, 2, 230)
                + 0.7 * smoothstep(170.0, 20.0, y + 0.4 * at.p.x - 40.0);
            Texel::new(gradient(&[0x24384c, 0x4c7088, 0x94b8c4], frost), 0.35)
        });
    };
    glass(&mut texel, rectangle(vec2(repeat(x - 28.0, 56.0), y - 33.0), 24.0, 12.0).max(x - 110.0));
    texel.inlay(rectangle(vec2(x - 55.5, y - 156.0), 54.5, 100.0) - 2.0, || Texel::new(SOOT, 0.2));
    texel.inlay(rectangle(vec2(x - 55.5, y - 156.0), 54.0, 100.0), || {
        let mut leaf = upright_oak(at.moved(vec2(17.0, 40.0)), 0.6);
        leaf.colour *= 1.12;
        glass(&mut leaf, rectangle(vec2(x - 58.0, y - 106.0), 34.0, 36.0));
        let name = if at.p.x < 128.0 { "LAB" } else { "12" };
        leaf.tint(BRASS, coverage(text(vec2(repeat(at.p.x - 70.0, 116.0), y - 104.0), name, 17.0)));
        let panel = rectangle(vec2(x - 58.0, y - 192.0), 34.0, 30.0);
        leaf.groove(panel, 2.0);
        leaf.height += 0.1 * smoothstep(-4.0, -10.0, panel);
        leaf.plate(rectangle(vec2(x - 55.5, y - 245.0), 50.0, 8.0), BRASS * 0.7, 0.66);
        leaf.bulge(segment(vec2(x, y), vec2(11.0, 146.0), vec2(11.0, 170.0)), 3.0, BRASS, 0.75);
        leaf
    });
    texel
}

fn framed(at: TexelPos, width: f32, within: Texel) -> Texel {
    let half = at.period / 2.0;
    let outline = rectangle(at.p - half, half.x - width, half.y - width);
    let mut texel = oak(at, 0.85 - 0.04 * (outline - width / 2.0).abs());
    texel.inlay(outline, || within);
    texel
}

/// Papers pinned to cork.
pub fn notices(at: TexelPos) -> Texel {
    const PAPERS: [(f32, f32, f32, u32, &str); 7] = [
        (38.0, 52.0, 0.06, 0xe8e4d4, "TEST"),
        (84.0, 78.0, -0.1, 0xe8d070, "BAND"),
        (124.0, 44.0, 0.03, 0xe0e0dc, "NOTE"),
        (166.0, 80.0, 0.12, 0x9cc8e0, "LOST"),
        (216.0, 48.0, -0.05, 0xe8a4a0, "BALL"),
        (46.0, 98.0, -0.04, 0xb4d8a0, ""),
        (214.0, 98.0, 0.05, 0xe8e4d4, ""),
    ];
    let mut cork = Texel::new(rgb(0x9c7444) * (0.75 + 0.5 * at.noise(3.0, 2, 231)), 0.4);
    for (x, y, tilt, colour, heading) in PAPERS {
        let p = Vec2::from_angle(tilt).rotate(at.relative_to(x, y));
        let half_height = if heading.is_empty() { 13.0 } else { 28.0 };
        cork.inlay(rectangle(p, 21.0, half_height), || {
            let mut paper = Texel::new(rgb(colour), 0.5 + 0.002 * p.y);
            let words = smoothstep(0.3, 0.4, at.noise_xy(7.0, 4.0, 1, 232));
            let text_area = rectangle(p - vec2(0.0, 6.0), 16.0, half_height - 10.0);
            let lines = (repeat(p.y, 5.0).abs() - 0.6).max(text_area);
            paper.tint(SOOT, 0.55 * words * coverage(lines));
            paper.tint(rgb(0x802020), coverage(text(p + vec2(0.0, 18.0), heading, 11.0)));
            paper.bulge((p + vec2(0.0, half_height - 2.5)).length(), 2.2, rgb(0xd03028), 0.6);
            paper
        });
    }
    framed(at, 7.0, cork)
}

/// What is left of a lesson in geometry.
pub fn blackboard(at: TexelPos) -> Texel {
    let p = at.warped(14.0, 1.1, 233).p;
    let path = |points: &[(f32, f32)]| polyline(p, points);
    let triangle = path(&[(50.0, 98.0), (146.0, 98.0), (146.0, 30.0), (50.0, 98.0)]);
    let square = path(&[(136.0, 98.0), (136.0, 88.0), (146.0, 88.0)]);
    let axes = path(&[(384.0, 26.0), (384.0, 102.0)]).min(path(&[(374.0, 66.0), (486.0, 66.0)]));
    let wave = (p.y - 66.0 + 26.0 * libm::sinf((p.x - 384.0) * 0.066)).abs() * 0.6;
    let strokes = triangle.min(square).min(axes).min(wave.max(band(p.x, 384.0, 480.0))) - 0.8;
    let words = [(98.0, 108.0, "4", 11.0), (158.0, 64.0, "3", 11.0), (90.0, 54.0, "5", 11.0)];
    let words =
        words.into_iter().chain([(266.0, 44.0, "HAND IN", 23.0), (266.0, 80.0, "AT DAWN", 23.0)]);
    let chalk = words.map(|(x, y, word, height)| text(p - vec2(x, y), word, height) + 0.3);
    let underline = path(&[(206.0, 100.0), (326.0, 98.0)]) - 0.8;
    let mut board = slate(at, 0x2c4a3c);
    let cover = coverage(chalk.fold(strokes.min(underline), f32::min));
    board.tint(CHALK, cover * (0.5 + 0.5 * at.noise(2.5, 1, 234)));
    framed(at, 6.0, board)
}

/// The signed distance to the panes of a window that is 128 texels by 256.
fn panes(p: Vec2) -> f32 {
    let pane = vec2(repeat(p.x - 64.0, 36.0), repeat(p.y - 36.0, 44.0));
    rectangle(pane, 16.5, 20.5).max(rectangle(p - vec2(64.0, 124.0), 54.0, 110.0))
}

/// It is drawn unlit: the town under the stars, in a frame that is dark against them.
pub fn window(at: TexelPos) -> Texel {
    let (x, y) = (at.p.x, at.p.y);
    let cloud = smoothstep(0.45, 0.8, at.noise_xy(70.0, 16.0, 3, 235));
    let mut night = gradient(&[0x101c48, 0x203c7c, 0x4468a8, 0x8098c0], y / 215.0 + 0.22 * cloud);
    night += smoothstep(0.993, 1.0, random(x as i32, y as i32, 236))
        * smoothstep(150.0, 40.0, y)
        * (1.0 - cloud);
    for (width, level, seed, colour) in [(11.0, 168.0, 237, 0x243458), (23.0, 188.0, 238, 0x0c1428)]
    {
        if y > level + 34.0 * (random((x / width) as i32, 0, seed) - 0.5) {
            let lit = random((x / 4.0) as i32, (y / 6.0) as i32, seed) > 0.88
                && x % 4.0 < 2.0
                && y % 6.0 < 3.0;
            night = rgb(if lit { 0xf0c870 } else { colour });
        }
    }
    let mut texel = upright_oak(at, 0.5);
    texel.colour *= 0.3
        + 0.25 * smoothstep(4.0, 0.0, panes(at.p))
        + 0.25 * smoothstep(240.0, 244.0, y) * smoothstep(252.0, 246.0, y);
    texel.lamp(panes(at.p), night);
    texel
}

/// What a window throws on the floor. It is added to the picture, so black is clear.
pub fn moonlight(at: TexelPos) -> Texel {
    let p = at.p * 2.0;
    let softness = 1.5 + p.y / 90.0;
    Texel::new(Vec3::splat(smoothstep(softness, -softness, panes(p)) * (1.0 - p.y / 420.0)), 0.5)
}

/// One face of a piece: dark glass in a bright frame, both grey so that they can be tinted.
pub fn cube(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 64.0);
    let outline = rectangle(p, 50.0, 50.0) - 6.5;
    let glass = 0.1
        + 0.3 * smoothstep(-16.0, 2.0, outline).powi(2)
        + 0.04 * smoothstep(30.0, -60.0, p.y + p.x);
    let bevel = 0.98 - 0.36 * smoothstep(1.5, 8.0, outline) - 0.0012 * p.y;
    let mut texel = Texel::new(Vec3::splat(bevel), 0.5);
    texel.lamp(outline, Vec3::splat(glass));
    texel.rivet(p.abs() - 59.0, 2.2);
    Texel { height: 0.5, ..texel }
}
