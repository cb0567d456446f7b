//! The log and debug drawings.
//!
//! Each costs the same steps and raises the same errors whether or not anyone is watching,
//! so that watching never changes a match.

use super::{line, number, target};
use crate::frame::Drawing;
use crate::limits;
use crate::script::host::Host;
use crate::script::luau::{Function, Stack, function};

fn print(host: &Host, stack: Stack) {
    let text = line(stack, 1, limits::LOG_LINE_CHARS);
    if host.is_logged {
        host.speak(|spoken| {
            spoken.lines_printed += 1;
            if spoken.lines_printed <= limits::LOG_LINES_A_CYCLE {
                spoken.log.push(text);
            }
        });
    }
}

fn draw(host: &Host, drawing: Drawing) {
    if host.is_watched {
        host.speak(|spoken| {
            if spoken.drawings.len() < limits::DRAWINGS_A_CYCLE {
                spoken.drawings.push(drawing);
            }
        });
    }
}

pub const FUNCTIONS: &[Function] = &[
    function!(
        c"print",
        "(...: any)",
        "Writes a line to the log, shown by `run --logs` and the inspector.",
        print
    ),
    function!(
        c"drawLine",
        "(from: Target, to: Target)",
        "Draws a line for this cycle, seen in the inspector.",
        |host, stack| draw(
            host,
            Drawing::Line(target(host, stack, 1).position, target(host, stack, 2).position)
        )
    ),
    function!(c"drawCircle", "(center: Target, radius: number)", "Draws a circle.", |host, stack| draw(
        host,
        Drawing::Circle(target(host, stack, 1).position, number(stack, 2, "radius"))
    )),
    function!(c"drawText", "(at: Target, text: any)", "Draws text.", |host, stack| draw(
        host,
        Drawing::Text(target(host, stack, 1).position, line(stack, 2, limits::SAY_CHARS))
    )),
];
