//! Bikram Sambat, against days whose dates are well known.
#![cfg(test)]

use dobbar_engine::{Bikram, day};

fn bikram(date: &str) -> Option<Bikram> {
    Bikram::of(day::parse(date).unwrap())
}

#[test]
fn known_days_convert_and_those_outside_the_table_do_not() {
    for (western, expected) in [
        ("2013-04-13", None),
        ("2013-04-14", Some("2070-01-01")),
        // The Gorkha earthquake, and the day of the constitution.
        ("2015-04-25", Some("2072-01-12")),
        ("2015-09-20", Some("2072-06-03")),
        ("2024-04-13", Some("2081-01-01")),
        ("2026-04-14", Some("2083-01-01")),
        ("2026-12-25", Some("2083-09-10")),
        ("2027-04-13", Some("2083-12-30")),
        ("2027-04-14", Some("2084-01-01")),
        ("2027-05-14", Some("2084-01-31")),
        ("2027-05-15", Some("2084-02-01")),
        ("2028-04-13", Some("2084-12-31")),
        ("2028-04-14", Some("2085-01-01")),
        ("2029-04-14", Some("2086-01-01")),
        ("2030-04-13", Some("2086-12-30")),
        ("2030-04-14", None),
    ] {
        assert_eq!(bikram(western).map(|it| it.to_string()).as_deref(), expected, "{western}");
    }
}

#[test]
fn the_months_of_2083_follow_one_another() {
    let chait = bikram("2027-04-13").unwrap();
    let months: Vec<_> = (0..12).rev().map(|back| chait.days_of_month(back).unwrap()).collect();
    let lengths: Vec<usize> = months.iter().map(Vec::len).collect();
    assert_eq!(lengths, [31, 31, 32, 31, 31, 31, 30, 29, 30, 29, 30, 30]);
    let year = day::parse("2026-04-14").unwrap().iter_days().take(365);
    assert!(months.into_iter().flatten().eq(year));
    assert_eq!(chait.days_of_month(14 * 12), None);
}
