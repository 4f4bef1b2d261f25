//! Units of measurement, as multiples of a base unit.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub factor: f64,
    /// Quantities can be compared when they share it. Empty for percent.
    pub base: &'static str,
}

const PREFIXES: [(&[&str], f64); 11] = [
    (&[""], 1.0),
    (&["k", "kilo"], 1e3),
    (&["c", "centi", "zenti"], 1e-2),
    (&["m", "milli"], 1e-3),
    (&["M", "mega"], 1e6),
    (&["G", "giga"], 1e9),
    (&["µ", "μ", "micro", "mikro"], 1e-6),
    (&["n", "nano"], 1e-9),
    (&["d", "deci", "dezi"], 1e-1),
    (&["h", "hecto", "hekto"], 1e2),
    (&["T", "tera"], 1e12),
];

/// Units that take a prefix: the symbol, then other spellings in lower case and singular.
const METRIC: [&[&str]; 17] = [
    &["m", "metre", "meter", "metern"],
    &["g", "gram", "gramm"],
    &["s", "sec", "second", "sek", "sekunde", "sekunden"],
    &["l", "L", "litre", "liter"],
    &["N", "newton"],
    &["J", "joule"],
    &["W", "watt"],
    &["Wh"],
    &["V", "volt"],
    &["A", "amp", "ampere"],
    &["Ω", "ohm"],
    &["Hz", "hertz"],
    &["Pa", "pascal"],
    &["mol", "mole"],
    &["K", "kelvin"],
    &["B", "byte"],
    &["bit"],
];

const OTHER: [(&[&str], f64, &str); 21] = [
    (&["%", "percent", "prozent"], 0.01, ""),
    (&["min", "minute", "minuten"], 60.0, "s"),
    (&["h", "hr", "hour", "std", "stunde", "stunden"], 3600.0, "s"),
    (&["day", "tag", "tage", "tagen"], 86_400.0, "s"),
    (&["week", "woche", "wochen"], 604_800.0, "s"),
    (&["month", "monat", "monate", "monaten"], 1.0, "month"),
    (&["year", "jahr", "jahre", "jahren"], 12.0, "month"),
    (&["t", "tonne", "tonnen"], 1e6, "g"),
    (&["bar"], 1e5, "Pa"),
    (&["°", "°c", "℃", "degree", "grad", "celsius"], 1.0, "°"),
    (&["°f", "fahrenheit"], 1.0, "°F"),
    (&["€", "eur", "euro"], 1.0, "€"),
    (&["$", "usd", "dollar"], 1.0, "$"),
    (&["£", "gbp"], 1.0, "£"),
    (&["m/s"], 1.0, "m/s"),
    (&["km/h", "kph"], 1.0 / 3.6, "m/s"),
    (&["mph"], 0.44704, "m/s"),
    (&["m/s²", "m/s2", "m/s^2"], 1.0, "m/s²"),
    (&["mile"], 1609.344, "m"),
    (&["ft", "foot", "feet"], 0.3048, "m"),
    (&["inch", "inches"], 0.0254, "m"),
];

impl Unit {
    pub fn parse(written: &str) -> Option<Self> {
        let lower = written.to_lowercase();
        let singular = lower.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(&lower);
        let other = OTHER.iter().find(|(names, ..)| names.contains(&lower.as_str()) || names.contains(&singular));
        other.map(|&(_, factor, base)| Self { factor, base }).or_else(|| area_or_volume(&lower)).or_else(|| {
            // Case tells mW from MW, but "25 CM" and "5 hz" are clear enough without it.
            let any_case =
                |text| metric(text, str::eq_ignore_ascii_case).filter(|_| written.len() > 1 || written == "v");
            metric(written, |a, b| a == b)
                .or_else(|| any_case(&lower))
                .or_else(|| any_case(singular).filter(|_| singular.len() > 2))
        })
    }
}

fn metric(written: &str, is_same: impl Fn(&str, &str) -> bool) -> Option<Unit> {
    PREFIXES.iter().find_map(|&(prefixes, factor)| {
        let rest = prefixes.iter().filter_map(|prefix| written.strip_prefix(prefix));
        let names =
            rest.filter_map(|rest| METRIC.iter().find(|names| names.iter().any(|name| is_same(name, rest)))).next()?;
        Some(Unit { factor, base: names[0] })
    })
}

fn area_or_volume(written: &str) -> Option<Unit> {
    let side = |powers: [char; 2]| {
        metric(written.strip_suffix(powers)?.trim_end_matches('^'), |a, b| a == b).filter(|unit| unit.base == "m")
    };
    let area = side(['²', '2']).map(|side| Unit { factor: side.factor.powi(2), base: "m²" });
    area.or_else(|| side(['³', '3']).map(|side| Unit { factor: side.factor.powi(3) * 1e3, base: "l" }))
}
