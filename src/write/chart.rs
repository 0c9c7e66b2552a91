//! The positions after each lap or round, laid out for an SVG chart.

use super::event_grid::EventGrid;
use super::table::Table;
use crate::error::Result;
use std::ops::Range;

/// More lines than this cannot be told apart.
const LINES: usize = 20;
const ROW_HEIGHT: usize = 24;
const LEFT: usize = 36;
const PLOT_WIDTH: usize = 640;

/// Some of the events, each with every entry's position after it.
pub(super) struct History(Vec<(u32, Vec<u32>)>);

pub(super) struct Chart {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The plot's left and right edges.
    pub(super) edges: (usize, usize),
    pub(super) positions: Vec<(usize, usize)>,
    pub(super) events: Vec<(usize, String)>,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) name: String,
    pub(super) colour: usize,
    pub(super) points: String,
    pub(super) end: (usize, usize),
    pub(super) label_y: usize,
}

impl History {
    pub(super) fn new(table: &Table<'_>) -> Result<Option<Self>> {
        let Some(grid) = EventGrid::of(table.standings).filter(|grid| grid.has_chart() && grid.events().len() > 1)
        else {
            return Ok(None);
        };
        // Each step ranks everyone again, so a large field gets fewer steps, and a huge one no chart.
        let (last, steps) =
            (grid.events().len() - 1, (4_000_000 / grid.size().max(1)).min(grid.events().len()).min(120));
        let step = |at: usize| {
            let event = (at * last / (steps - 1)) as u32;
            Ok((event, grid.positions_after(event)?))
        };
        (steps > 1).then(|| (0..steps).map(step).collect::<Result<_>>().map(Self)).transpose()
    }

    pub(super) fn chart(&self, table: &Table<'_>, grid: EventGrid<'_>, rows: &Range<usize>) -> Option<Chart> {
        let standings = table.standings;
        let last_event = |row: usize| grid.last_event(standings.row(row).entry());
        let drawn: Vec<usize> = rows
            .clone()
            .filter(|&row| !standings.row(row).is_guest() && last_event(row).is_some())
            .take(LINES)
            .collect();
        let end = drawn.iter().filter_map(|&row| last_event(row)).max().filter(|_| drawn.len() > 1)?;
        let steps: Vec<&(u32, Vec<u32>)> = self.0.iter().filter(|(event, _)| *event <= end).collect();
        let gaps = steps.len().checked_sub(1).filter(|&gaps| gaps > 0)?;
        // Positions below those drawn run along the bottom edge.
        let lowest = drawn.len() + usize::from(rows.len() > drawn.len());
        let (x, y) = (
            |step: usize| LEFT + step * PLOT_WIDTH / gaps,
            |position: usize| position.clamp(1, lowest) * ROW_HEIGHT - ROW_HEIGHT / 2,
        );
        let final_position = |row: usize| steps[gaps].1[standings.row(row).entry() as usize];
        let mut by_finish = drawn.clone();
        by_finish.sort_by_key(|&row| final_position(row));
        let line = |(at, &row): (usize, &usize)| {
            let standing = standings.row(row);
            // A car stops where it retired. A competitor who misses a round is still in the standings.
            let running = steps
                .iter()
                .enumerate()
                .filter(|(step, (event, _))| *step == 0 || !grid.is_numbered() || Some(*event) <= last_event(row));
            let points: Vec<(usize, usize)> = running
                .map(|(step, (_, positions))| (x(step), y(positions[standing.entry() as usize] as usize)))
                .collect();
            Line {
                name: standing.name().unwrap_or(standing.competitor()).chars().take(24).collect(),
                colour: at % 10,
                end: points.last().copied().unwrap_or_default(),
                points: points.iter().map(|(x, y)| format!("{x},{y} ")).collect(),
                label_y: y(at + 1),
            }
        };
        let name = |event: u32| grid.events()[event as usize].chars().take(10).collect::<String>();
        let widest = steps.iter().map(|(event, _)| name(*event).chars().count()).max().unwrap_or(1);
        Some(Chart {
            width: LEFT + PLOT_WIDTH + 190,
            height: (lowest + 1) * ROW_HEIGHT + 4,
            edges: (LEFT, LEFT + PLOT_WIDTH),
            positions: (1..=drawn.len()).map(|position| (position, y(position))).collect(),
            events: (0..=gaps)
                .step_by((steps.len() * (widest * 8 + 16)).div_ceil(PLOT_WIDTH).max(1))
                .map(|step| (x(step), name(steps[step].0)))
                .collect(),
            lines: by_finish.iter().enumerate().map(line).collect(),
        })
    }
}
