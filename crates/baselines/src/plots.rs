//! The plots, as SVG.

use anyhow::Result;
use plotters::prelude::*;

use crate::plan::System;
use crate::reproduction::Reproduction;

const OURS: RGBColor = RGBColor(0, 90, 180);
const PUBLISHED: RGBColor = RGBColor(200, 80, 0);
const FONT: (&str, u32) = ("sans-serif", 16);

/// By file name: the weight sweep of each word alignment that has run, and all systems beside their papers.
pub fn all(reproduction: &Reproduction) -> Result<Vec<(String, String)>> {
    let (mut plots, mut compared) = (Vec::new(), Vec::new());
    for system in &reproduction.plan.systems {
        let mut sweep = Vec::new();
        for (weight, variant) in system.sweep() {
            sweep.extend(first_figure(reproduction, &variant)?.map(|figure| (f64::from(weight), figure)));
        }
        if !sweep.is_empty() {
            plots.push((format!("{}.svg", system.id), by_weight(&sweep)?));
        }
        compared.extend(first_figure(reproduction, system)?.map(|figure| (system, figure)));
    }
    if !compared.is_empty() {
        plots.push(("systems.svg".to_owned(), beside_published(&compared)?));
    }
    Ok(plots)
}

/// Pearson or accuracy, with its standard deviation over the folds.
fn first_figure(reproduction: &Reproduction, system: &System) -> Result<Option<[f64; 2]>> {
    let figure = reproduction.outcome(system)?.and_then(|outcome| outcome.over_folds().first().copied());
    Ok(figure.filter(|[mean, _]| mean.is_finite()).map(|[mean, deviation]| [mean, deviation.max(0.0)]))
}

fn by_weight(sweep: &[(f64, [f64; 2])]) -> Result<String> {
    let ends = sweep.iter().flat_map(|(_, [mean, deviation])| [mean - deviation, mean + deviation]);
    let (low, high) = ends.fold((1.0f64, 0.0f64), |(low, high), end| (low.min(end), high.max(end)));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (720, 400)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(64)
            .build_cartesian_2d(-0.05..1.05, low - 0.01..high + 0.01)?;
        // The weight falls from left to right, so x is 1 minus the weight.
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(FONT)
            .x_label_formatter(&|x: &f64| format!("{:.1}", (1.0 - x).abs()))
            .y_label_formatter(&|y| format!("{:.0}%", 100.0 * y))
            .x_desc("Weight of words that the question gave")
            .y_desc("Accuracy ± deviation over folds")
            .draw()?;
        chart.draw_series(LineSeries::new(sweep.iter().map(|&(weight, [mean, _])| (1.0 - weight, mean)), OURS))?;
        chart.draw_series(sweep.iter().map(|&(weight, [mean, deviation])| {
            ErrorBar::new_vertical(1.0 - weight, mean - deviation, mean, mean + deviation, OURS.filled(), 8)
        }))?;
        area.present()?;
    }
    Ok(svg)
}

fn beside_published(systems: &[(&System, [f64; 2])]) -> Result<String> {
    let rows = || systems.iter().rev().zip(0..);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (860, 110 + 22 * systems.len() as u32)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(260)
            .build_cartesian_2d(0.0..1.0, -1..systems.len() as i32)?;
        let id = |&wanted: &i32| rows().find(|(_, row)| *row == wanted).map(|((system, _), _)| system.id.clone());
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(FONT)
            .y_labels(systems.len() + 2)
            .y_label_formatter(&|row| id(row).unwrap_or_default())
            .x_desc("Pearson or accuracy over the folds. Dots: ours ± deviation. Crosses: published")
            .draw()?;
        chart.draw_series(rows().map(|(&(_, [mean, deviation]), row)| {
            ErrorBar::new_horizontal(row, mean - deviation, mean, mean + deviation, OURS.filled(), 8)
        }))?;
        chart.draw_series(rows().filter_map(|((system, _), row)| {
            Some(Cross::new((*system.published.first()?, row), 5, PUBLISHED.stroke_width(2)))
        }))?;
        area.present()?;
    }
    Ok(svg)
}
