//! The main menu's benchmark, which has the window and the processor to itself until it ends.

use super::Session;
use crate::app::bench::{self, Preset};
use crate::app::menus::{Benchmark, BenchmarkResults, Message};
use anyhow::Result;
use audio::Volumes;

impl Session<'_> {
    pub(super) fn run_benchmark(&mut self, preset: Preset) -> Result<()> {
        self.show_loading()?;
        self.clear_for_game();
        self.sound.set_volumes(Volumes { effects: 0.0, music: 0.0 });
        let quality = self.profile.settings.picture.quality;
        let outcome = bench::run_in_window(preset, quality, self.options, &mut self.screen);
        let earlier = self.store.load_benchmarks();
        if let Ok(Some(run)) = &outcome {
            self.store.save_benchmark(run);
        }
        self.go_to_menu()?;
        match outcome {
            Ok(Some(run)) => {
                self.menus.open(BenchmarkResults::new([run].into_iter().chain(earlier).collect()))
            }
            Ok(None) => {
                self.menus.open(Benchmark::default());
                self.notify("The benchmark was stopped");
            }
            Err(error) => self.menus.open(Message(format!("The benchmark failed: {error:#}"))),
        }
        Ok(())
    }
}
