//! The flags that say what a report looks like, and printing it so.

use std::env;
use std::io::{self, Write};

use clap::{Args, ColorChoice, ValueEnum};
use crdc_report::Palette;
use crdc_report::formats::{Report, github, json, junit, sarif, tap, text};

use crate::console::{is_capable_terminal, print_with, say};
use crate::top::Top;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Appearance {
    /// The report's format
    #[arg(long, short, value_name = "FORMAT", default_value = "text")]
    output: ReportFormat,
    /// List valid and skipped objects too
    #[arg(long)]
    verbose: bool,
    /// With a format for machines, print the summary line on standard error
    #[arg(long)]
    summary: bool,
    /// Colour the text report; auto colours a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFormat {
    #[value(alias = "pretty")]
    Text,
    Json,
    Junit,
    Sarif,
    Github,
    Tap,
}

impl Appearance {
    pub fn print(&self, report: &mut Report) -> io::Result<()> {
        report.verbose = self.verbose;
        print_with(|out| match self.output {
            ReportFormat::Text => text::write(report, self.palette(), out),
            ReportFormat::Json => json::write(report, out),
            ReportFormat::Junit => junit::write(report, out),
            ReportFormat::Sarif => sarif::write(report, Top::find().speller(), out),
            ReportFormat::Github => {
                github::write(report, Top::find().speller(), out)?;
                writeln!(out, "{}", report.summary())
            }
            ReportFormat::Tap => tap::write(report, out),
        })?;
        if self.summary && !self.is_for_people() {
            say(report.summary());
        }
        Ok(())
    }

    /// Whether the report names objects about which there is nothing to say.
    pub(crate) fn lists_everything(&self) -> bool {
        self.verbose || matches!(self.output, ReportFormat::Junit | ReportFormat::Tap)
    }

    pub(crate) fn has_summary(&self) -> bool {
        self.summary || self.is_for_people()
    }

    fn is_for_people(&self) -> bool {
        matches!(self.output, ReportFormat::Text | ReportFormat::Github)
    }

    fn palette(&self) -> Palette {
        let is_unwanted = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        match self.color {
            ColorChoice::Always => Palette::Colors,
            ColorChoice::Auto if is_capable_terminal(&io::stdout()) && !is_unwanted => Palette::Colors,
            ColorChoice::Auto | ColorChoice::Never => Palette::Plain,
        }
    }
}
