//! What the fuzz targets check: a parser refuses or reads, and what it reads survives being written.

use coordlife::format::{self, Format, Loaded, ReadOptions};
use coordlife::search::Haul;
use coordlife::search::finder::{
    Collision, FindOptions, Finder, Parent, Question, Stable, StillLifes,
};
use coordlife::source::{self, Link};

fn options() -> ReadOptions {
    ReadOptions { max_memory: 1 << 20, ..ReadOptions::default() }
}

/// Through a macrocell file, which is also what a recovery file is.
fn round_trip(loaded: coordlife::Result<Loaded>) {
    let Ok(Loaded { pattern, .. }) = loaded else { return };
    let text = format::to_string(&pattern, Format::Macrocell).unwrap();
    let again = format::read(text.as_bytes(), &ReadOptions::default()).unwrap().pattern;
    assert_eq!(
        (again.generation, again.rule_and_board().to_string()),
        (pattern.generation, pattern.rule_and_board().to_string())
    );
    assert!(again.colony == pattern.colony);
}

/// `start` steers the bytes to one parser.
pub fn file(start: &str, bytes: &[u8]) {
    round_trip(format::read(&[start.as_bytes(), bytes].concat()[..], &options()));
}

/// A table that is accepted must also run.
pub fn table(bytes: &[u8]) {
    let starts = [
        "",
        "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4reflect\nvar a={0,1,2}\n",
        "@TABLE\nn_states:11\nneighborhood:Moore\nsymmetries:permute\nvar a={1,2}\nvar b={0,a}\n",
        "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n",
    ];
    let [kind, rest @ ..] = bytes else { return };
    let start = format!(
        "x = 2, y = 1, rule = T\n2A!\n@RULE T\n{}",
        starts[usize::from(*kind) % starts.len()]
    );
    let loaded = format::read(&[start.as_bytes(), rest].concat()[..], &options());
    if let Ok(Loaded { pattern, .. }) = &loaded {
        pattern.rule.colours([0; 3], [255; 3]);
        pattern.rule.icon(1, 9, [0; 3], [255; 3]);
        coordlife::Universe::new(pattern).unwrap().advance(3).unwrap();
    }
    round_trip(loaded);
}

pub fn picture(bytes: &[u8]) {
    let starts: [&[u8]; 5] = [b"\x89PNG\r\n\x1a\n", b"\xFF\xD8\xFF", b"GIF89a", b"BM", b"P"];
    if let [kind, rest @ ..] = bytes {
        file("", &[starts[usize::from(*kind) % starts.len()], rest].concat());
    }
}

pub fn name(text: &str) {
    round_trip(source::from_text(&format!("x{text}"), &options()));
}

/// A link that opens can be made again, with the same pattern.
pub fn link(text: &str) {
    let address = format!("https://example.org/#{text}");
    let Some(link) = Link::parse(&address) else { return };
    let Ok(Loaded { pattern, .. }) = link.open(&options()) else { return };
    let Some(view) = link.view().unwrap() else { return };
    if let Ok(again) = Link::make("", &pattern, view, 1 << 24) {
        let again = Link::parse(&again).unwrap();
        assert!(again.open(&ReadOptions::default()).unwrap().pattern.colony == pattern.colony);
        assert_eq!(again.view().unwrap().unwrap().cursor, view.cursor);
    }
}

pub fn script(text: &str) {
    let loaded = format::read(format!("#C [[ {text} ]]\nx = 3, y = 1\n3o!").as_bytes(), &options());
    if let Ok(Loaded { pattern, .. }) = &loaded {
        pattern.script();
    }
    round_trip(loaded);
}

/// A forum post, with any number of patterns.
pub fn post(text: &str) {
    for loaded in source::all_from_text(text, &options()).into_iter().flatten() {
        round_trip(Ok(loaded));
    }
}

pub fn query(text: &str) {
    let found = coordlife::catalogue::search(text);
    assert!(found.len() <= coordlife::catalogue::all().count());
}

pub fn rule(text: &str) {
    if let Ok(rule) = text.parse::<coordlife::RuleAndBoard>() {
        assert_eq!(rule.to_string().parse::<coordlife::RuleAndBoard>().unwrap(), rule);
    }
}

pub fn batch(bytes: &[u8]) {
    if let Ok(job) = format::read_batch(bytes, options().max_memory) {
        assert!(job.colony.bounds().is_none_or(|cells| job.grid.grown(-1).encloses(cells)));
    }
}

pub fn haul(bytes: &[u8]) {
    let start = b"@ROOT k\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 1\n@NUM_OBJECTS 0\n";
    if let Ok(haul) = Haul::read(&[start, bytes].concat()[..]) {
        assert_eq!(Haul::read(haul.to_string().as_bytes()).unwrap(), haul);
    }
}

/// The first byte chooses the question. The rest follow a true heading, and get a true checksum.
pub fn place(bytes: &[u8]) {
    let Some((kind, bytes)) = bytes.split_first() else { return };
    let drawing = "2o$o!".parse().unwrap();
    let question = match kind % 4 {
        0 => Question::StillLifes(StillLifes { cells: 4 }),
        1 => Question::Stable(Stable::of(&drawing).unwrap()),
        2 => Question::Parent(Parent::of(&drawing).unwrap()),
        _ => Question::Collision(Collision { gliders: Some(2), ..Collision::default() }),
    };
    let options = FindOptions { threads: Some(1), max_memory: 1 << 24, ..FindOptions::default() };
    let new = || Finder::new(&question, &drawing.rule, &options).unwrap();
    let written = |finder: &Finder| {
        let mut text = Vec::new();
        finder.write_place(&mut text).unwrap();
        String::from_utf8(text).unwrap()
    };

    let mut finder = new();
    let (empty, rest) = (written(&finder), format!("finished{}", String::from_utf8_lossy(bytes)));
    let lines = empty.lines().take(3).chain(rest.lines().map(str::trim));
    let mut text =
        String::from_iter(lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")));
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    text += &format!("end {:08x}\n", checksum.sum());
    if finder.resume(&mut text.as_bytes(), &|_| true).is_ok() {
        let mut again = new();
        assert!(again.resume(&mut written(&finder).as_bytes(), &|_| true).unwrap());
        assert_eq!(written(&again), written(&finder));
    }
}
