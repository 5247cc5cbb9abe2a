use super::*;
use crate::reference::{empty, random_grid, random_rule};
use crate::{Edges, GridError, GridSize, Rule, RuleError};

type CellList = Vec<(u32, u32)>;

fn read(text: impl AsRef<[u8]>) -> Result<(Header, CellList), Error> {
    let reader = Reader::new(text.as_ref().iter().copied())?;
    let header = reader.header();
    let runs = reader.collect::<Result<Vec<_>, _>>()?;
    Ok((
        header,
        runs.iter()
            .flat_map(|run| (run.x..run.x + run.length.min(1000)).map(|x| (x, run.y)))
            .collect(),
    ))
}

fn fault(text: &str) -> (u32, u32, ErrorKind) {
    let error = read(text).unwrap_err();
    (error.line, error.column, error.kind)
}

#[test]
fn a_glider_is_a_glider_however_it_is_written() {
    for text in [
        &b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"[..],
        b"\xEF\xBB\xBFx = 3, y = 3\r\nbob$2bo$3o!\r\n",
        b"#N Glider\r#O Zo\xEB\r\r  X=3 Y=3,\r\tb o $ 2\rb o$\n#C half way!\nooo$$!",
        b"bo$2bo$3o2!",
        b"bo$2bo$3o! and 4 more words",
        b"x = 0, y = 0\n.A$2.x$Ayz!",
        b"x = 3, y = 3, rule = LifeHistory\nBA$.DC$2AE!",
        "x\u{A0}=\u{A0}3, y = 3\nbo$2bo$\u{A0}3o!".as_bytes(),
    ] {
        let cells = read(text).map(|(_, cells)| cells);
        assert_eq!(
            cells,
            Ok(vec![(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]),
            "{}",
            text.escape_ascii()
        );
    }
}

#[test]
fn the_header_gives_the_rule_and_the_grid() {
    let header = |text| read(text).unwrap().0;
    let torus = Some((GridSize::of::<12, 10>(), Edges::Wrap));
    assert_eq!(
        header("x = 1, y = 2, rule = 23/36:T12,10\no!"),
        Header::new(1, 2, Rule::HIGHLIFE, torus)
    );
    assert_eq!(
        header("x=1,y=1,rule=Life:p9\no!").grid,
        Some((GridSize::of::<9, 9>(), Edges::Dead))
    );
    assert_eq!(header("#r 23/36\nx = 1, y = 1\no!").rule, Some(Rule::HIGHLIFE));
    assert_eq!(header("x = 1, y = 1, rule = Life\n#r 23/36\no!").rule, Some(Rule::LIFE));
    assert_eq!(header("#really a comment\no!"), Header::default());
}

#[test]
fn faults_have_a_place_and_a_cause() {
    use ErrorKind::*;
    assert_eq!(fault(""), (1, 1, NoPattern));
    assert_eq!(fault("#C nothing\n"), (2, 1, NoPattern));
    assert_eq!(fault("x = 7, y = 3\r\nbo$3b?o!"), (2, 6, Unexpected('?')));
    assert_eq!(fault("\u{A0}o—o!"), (1, 3, Unexpected('—')));
    assert_eq!(fault("x = 1, y = 1\nAB!"), (2, 2, ExtraState('B')));
    assert_eq!(fault("x = 1, y = 1, rule = LifeHistory\nAF!"), (2, 2, HistoryBoundary));
    assert_eq!(fault("x = 3, y = 3\nbo$2bo"), (2, 7, Unfinished));
    assert_eq!(fault("x = 1, y = 1\nyA!"), (2, 2, ExtraState('A')));
    assert_eq!(fault("o0b!"), (1, 3, ZeroCount));
    assert_eq!(fault("99999999999999999999o!"), (1, 10, TooLarge));
    assert_eq!(fault("4294967295bo!"), (1, 12, TooLarge));
    assert_eq!(fault("4294967295$o!"), (1, 11, TooLarge));
    assert_eq!(fault(" x = 1, y = one\no!"), (1, 13, BadHeader));
    assert_eq!(fault("x = 1, y = 1 o!"), (1, 14, BadHeader));
    assert_eq!(fault(&format!("x = 1, y = 1, rule = {}", "B".repeat(200))), (1, 1, LongHeader));
    assert_eq!(fault("x = 1, y = 1, rule = B39/S23\no!"), (1, 22, Rule(RuleError::NineNeighbours)));
    assert_eq!(fault("x = 1, y = 1, rule = Life:K12*,10\no!"), (1, 27, Topology("a Klein bottle")));
    assert_eq!(
        fault("x = 1, y = 1, rule = Life:T12+1,10\no!").2,
        Topology("a torus with a shifted edge")
    );
    assert_eq!(
        fault("x = 1, y = 1, rule = Life:T0,10\no!").2,
        Topology("a grid with an infinite side")
    );
    assert_eq!(
        fault("x = 1, y = 1, rule = Life:T999999,999999\no!").2,
        Grid(GridError::OutOfRange)
    );
}

#[test]
fn what_is_written_reads_back_in_short_lines() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let grid = random_grid(&mut rng, 150, 40);
        let rule = random_rule(&mut rng);
        let edges = Edges::ALL[rng.usize(..2)];
        let mut text = String::new();
        write(&mut text, &grid, rule, edges).unwrap();
        assert!(text.lines().all(|line| line.len() <= 70), "{text}");

        let (header, cells) = read(&text).unwrap();
        assert_eq!((header.rule, header.grid), (Some(rule), Some((grid.size(), edges))));
        let (left, top) = grid.bounds().map_or((0, 0), |bounds| (bounds.x, bounds.y));
        let mut copy = empty(grid.size().width(), grid.size().height());
        cells.iter().for_each(|(x, y)| copy.set(left + x, top + y, true));
        assert_eq!((copy, cells.len() as u64), (grid.clone(), grid.population()));
    }
}

#[test]
fn the_writer_joins_runs_and_refuses_ones_out_of_order() {
    let mut text = String::new();
    let mut writer = Writer::new(&mut text, Header::new(9, 4, Rule::LIFE, None)).unwrap();
    for (x, y, length) in [(1, 0, 2), (3, 0, 1), (8, 0, 1), (2, 3, 1)] {
        writer.run(Run { x, y, length }).unwrap();
    }
    assert!(writer.run(Run { x: 2, y: 3, length: 1 }).is_err());
    writer.finish().unwrap();
    assert_eq!(text, "x = 9, y = 4, rule = B3/S23\nb3o4bo3$2bo!\n");
}

#[test]
fn damaged_text_is_read_or_refused_at_a_place_within_it() {
    let sample = "#r 23/3\nx = 7, y = 3, rule = B3/S23:T12,10\nbo$3bo$2o2b3o!".as_bytes();
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..50_000 {
        let mut text = sample.to_vec();
        for _ in 0..rng.usize(1..6) {
            let byte = if rng.bool() { rng.u8(..) } else { sample[rng.usize(..sample.len())] };
            let at = rng.usize(..text.len());
            text.splice(at..at + rng.usize(..2), [byte].repeat(rng.usize(..3)));
        }
        if let Err(error) = read(&text) {
            assert!(
                (error.line + error.column) as usize <= text.len() + 2,
                "{}",
                text.escape_ascii()
            );
        }
    }
}
