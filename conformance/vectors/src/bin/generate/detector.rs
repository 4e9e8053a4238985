//! Films for the detector.
//!
//! No detector works out what they expect. A thing's box is the rectangle that was drawn, with the
//! cell that the blur adds on each side. Each film says in which frames the manual promises it.

use std::fmt::Write;

use bytelane_suite::{Shot, Step};

use crate::Random;

const NOTHING: [u8; 5] = [0; 5];
const EMPTY: Shot = Shot {
    light: 128,
    shift: 0,
    noise: 1,
    things: [NOTHING; 2],
};

struct Film {
    size: [u8; 2],
    ground: Vec<u8>,
    shots: Vec<u8>,
    expected: Vec<u8>,
}

impl Film {
    /// A ground of blocks of 4 by 4 cells, from 40 to 100, which the detector has seen a few times.
    fn new(name: &str, size: [u8; 2], first: Shot) -> Self {
        let random = &mut Random::for_name(name);
        let blocks: [u8; 256] = std::array::from_fn(|_| random.pick(&[40, 60, 80, 100]));
        let row = |y: u8| (0..size[0]).map(move |x| blocks[usize::from(y / 4 * 16 + x / 4)]);
        let mut film = Self {
            size,
            ground: (0..size[1]).flat_map(row).collect(),
            shots: Vec::new(),
            expected: Vec::new(),
        };
        film.restarts(first);
        (0..4).for_each(|_| film.ignores(first));
        film
    }

    fn restarts(&mut self, shot: Shot) {
        self.shots.extend(shot.to_bytes());
        self.expected.push(Step::RESTARTED);
    }

    fn ignores(&mut self, shot: Shot) {
        self.shots.extend(shot.to_bytes());
        self.expected.push(0);
    }

    /// The upper thing must be the first.
    fn boxes(&mut self, shot: Shot) {
        self.shots.extend(shot.to_bytes());
        let things = shot.things.iter().filter(|&&thing| thing != NOTHING);
        self.expected.push(things.clone().count() as u8);
        for &[x, y, width, height, _] in things {
            let (left, right) = grown(x, width, self.size[0]);
            let (top, bottom) = grown(y, height, self.size[1]);
            self.expected
                .extend([left, top, right - left, bottom - top]);
        }
    }

    /// `settings` are the shrink, the threshold and the least frames.
    fn write(&self, text: &mut String, settings: [u8; 3]) {
        let [width, height] = self.size;
        let [a, b, c, expected] =
            [&self.ground[..], &self.shots, &settings, &self.expected].map(hex::encode);
        writeln!(
            text,
            "detect,{width},{height},1,0,{width},0x{a},0x{b},0x{c},,0x{expected}"
        )
        .unwrap();
    }
}

/// The ends of a thing's box. Closing fills a gap of one cell to the frame's edge.
fn grown(start: u8, len: u8, side: u8) -> (u8, u8) {
    let (before, after) = (start.saturating_sub(1), start + len + 1);
    (
        if before <= 1 { 0 } else { before },
        if after + 1 >= side { side } else { after },
    )
}

fn with(shot: Shot, thing: [u8; 5]) -> Shot {
    Shot {
        things: [thing, NOTHING],
        ..shot
    }
}

fn walker(x: u8) -> [u8; 5] {
    [x, 2, 4, 4, 250]
}

/// For the columns of `steps.csv`.
pub fn rows() -> String {
    let mut text = String::new();
    let films: [fn([u8; 2]) -> Film; 7] =
        [crossing, parking, repeats, night, exposure, lights, shake];
    // The wide one fills a register with tiles, and the odd one ends in part of each.
    for (size, shrink) in [([24, 16], 1), ([48, 8], 8), ([27, 13], 2)] {
        for film in films {
            film(size).write(&mut text, [shrink, 0, 1]);
        }
        insect(size).write(&mut text, [shrink, 0, 3]);
        faint(size).write(&mut text, [shrink, 120, 1]);
    }
    meeting().write(&mut text, [4, 0, 1]);
    text
}

fn crossing(size: [u8; 2]) -> Film {
    let noisy = Shot { noise: 2, ..EMPTY };
    let mut film = Film::new("crossing", size, noisy);
    (0..=size[0] - 4).for_each(|x| film.boxes(with(noisy, walker(x))));
    film.ignores(noisy);
    film
}

fn meeting() -> Film {
    let mut film = Film::new("meeting", [24, 16], EMPTY);
    for step in 0..10 {
        let things = [[2 * step, 0, 4, 3, 250], [19 - 2 * step, 11, 5, 5, 230]];
        film.boxes(Shot { things, ..EMPTY });
    }
    film
}

/// What appears and stays is boxed once.
fn parking(size: [u8; 2]) -> Film {
    let mut film = Film::new("parking", size, EMPTY);
    film.boxes(with(EMPTY, walker(9)));
    (0..12).for_each(|_| film.ignores(with(EMPTY, walker(9))));
    film
}

fn repeats(size: [u8; 2]) -> Film {
    let clean = Shot { noise: 0, ..EMPTY };
    let mut film = Film::new("repeats", size, clean);
    (0..24).for_each(|time| film.boxes(with(clean, walker(time / 3 * 2))));
    film
}

/// The ground is from 7 to 18, and the walker is 46.
fn night(size: [u8; 2]) -> Film {
    let dark = Shot {
        light: 24,
        noise: 0,
        ..EMPTY
    };
    let mut film = Film::new("night", size, dark);
    (0..10).for_each(|step| film.boxes(with(dark, walker(2 * step))));
    film
}

fn exposure(size: [u8; 2]) -> Film {
    let mut film = Film::new("exposure", size, EMPTY);
    for light in [147, 147, 128, 120, 112, 104] {
        film.ignores(Shot { light, ..EMPTY });
    }
    for (step, light) in (0..).zip([104, 112, 120, 128, 128, 114, 114]) {
        film.boxes(with(Shot { light, ..EMPTY }, walker(3 * step)));
    }
    film
}

fn lights(size: [u8; 2]) -> Film {
    let mut film = Film::new("lights", size, EMPTY);
    for light in [50, 128] {
        let lit = Shot { light, ..EMPTY };
        film.restarts(lit);
        (0..4).for_each(|step| film.boxes(with(lit, walker(3 * step))));
        film.ignores(lit);
    }
    film
}

fn shake(size: [u8; 2]) -> Film {
    let shaken = |time: u8| Shot {
        shift: [0, 2, 1, 2, 0, 1, 0][usize::from(time % 7)],
        ..EMPTY
    };
    let mut film = Film::new("shake", size, shaken(2));
    (0..14).for_each(|time| film.ignores(shaken(time)));
    (0..10).for_each(|step| film.boxes(with(shaken(2), walker(2 * step))));
    film
}

/// For three least frames.
fn insect(size: [u8; 2]) -> Film {
    let mut film = Film::new("insect", size, EMPTY);
    for shot in [
        with(EMPTY, walker(16)),
        EMPTY,
        with(EMPTY, walker(2)),
        with(EMPTY, walker(3)),
    ] {
        film.ignores(shot);
    }
    (4..9).for_each(|x| film.boxes(with(EMPTY, walker(x))));
    film
}

/// For a threshold of 120, which a thing of 160 passes nowhere.
fn faint(size: [u8; 2]) -> Film {
    let clean = Shot { noise: 0, ..EMPTY };
    let mut film = Film::new("faint", size, clean);
    (0..8).for_each(|step| film.ignores(with(clean, [2 * step, 2, 4, 4, 160])));
    film
}
