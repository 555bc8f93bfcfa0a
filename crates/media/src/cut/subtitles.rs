//! Burns subtitles into pictures. Pango shapes any script, and is given plain text, never markup.

use clipwright_core::{narration::Subtitle, time::Nanos};
use pangocairo::{cairo, pango};

use crate::{
    error::{Problem, Result},
    picture::{Rgba, Size},
};

/// Letters are this share of the picture's shorter side, which survives a model's scaling it down.
const LETTER_SHARE: f64 = 1.0 / 16.0;
const SMALLEST_LETTER: f64 = 9.0;
/// How much of the picture shows through the band behind the text, of 255.
const BAND: u32 = 70;
/// More than fits on any picture; it spares Pango a cue that holds a whole book.
const MOST_LETTERS: usize = 2000;

pub struct Subtitler<'a> {
    subtitles: &'a [Subtitle],
    shown: Option<(String, Lettering)>,
}

/// How much of each pixel of the band the letters cover.
struct Lettering {
    width: usize,
    height: usize,
    stride: usize,
    ink: Vec<u8>,
    lacks_font: bool,
}

impl<'a> Subtitler<'a> {
    pub fn new(subtitles: &'a [Subtitle]) -> Self {
        Self { subtitles, shown: None }
    }

    pub fn draw(&mut self, picture: &mut Rgba, time: Nanos) -> Result<()> {
        let now = self.subtitles.iter().filter(|cue| (cue.span.start_ns..cue.span.end_ns).contains(&time));
        let text = now.map(|cue| cue.text.trim()).collect::<Vec<_>>().join("\n");
        if text.is_empty() {
            return Ok(());
        }
        let lettering = match self.shown.take() {
            Some((shown, lettering)) if shown == text => lettering,
            _ => Lettering::new(&text, picture.size).map_err(Problem::gstreamer)?,
        };
        if lettering.lacks_font {
            return Err(Problem::MissingFont);
        }
        lettering.paint(picture);
        self.shown = Some((text, lettering));
        Ok(())
    }
}

impl Lettering {
    fn new(text: &str, picture: Size) -> Result<Self, cairo::BorrowError> {
        let (room_across, room_down) = (picture.width as i32, picture.height as i32);
        let layout =
            pango::Layout::new(&pango::prelude::FontMapExt::create_context(&pangocairo::FontMap::default()));
        layout
            .set_text(&text.chars().filter(|&letter| letter != '\0').take(MOST_LETTERS).collect::<String>());
        layout.set_width(room_across * 9 / 10 * pango::SCALE);
        layout.set_wrap(pango::WrapMode::WordChar);
        layout.set_alignment(pango::Alignment::Center);

        // A long cue gets smaller letters rather than hide the picture.
        let mut font = pango::FontDescription::from_string("Sans");
        let mut letter = (f64::from(room_across.min(room_down)) * LETTER_SHARE).max(SMALLEST_LETTER);
        let block = loop {
            font.set_absolute_size(letter * f64::from(pango::SCALE));
            layout.set_font_description(Some(&font));
            let (_, block) = layout.pixel_extents();
            letter *= 0.9;
            if block.height() <= room_down / 3 || letter < SMALLEST_LETTER {
                break block;
            }
        };

        let margin = (letter / 4.0) as i32;
        let width = (block.width() + 4 * margin).clamp(1, room_across);
        let height = (block.height() + 2 * margin).clamp(1, room_down);
        let surface = cairo::ImageSurface::create(cairo::Format::A8, width, height)?;
        let pen = cairo::Context::new(&surface)?;
        pen.move_to(f64::from(2 * margin - block.x()), f64::from(margin - block.y()));
        pangocairo::functions::show_layout(&pen, &layout);
        let mut ink = Vec::new();
        surface.with_data(|bytes| ink = bytes.to_vec())?;
        let lacks_font = layout.unknown_glyphs_count() > 0;
        Ok(Self {
            width: width as usize,
            height: height as usize,
            stride: surface.stride() as usize,
            ink,
            lacks_font,
        })
    }

    /// White on a dark band, centred near the bottom.
    fn paint(&self, picture: &mut Rgba) {
        let (width, height) = (picture.size.width as usize, picture.size.height as usize);
        let (left, top) = ((width - self.width) / 2, (height - self.height).saturating_sub(height / 24));
        for (row, inks) in picture.rows_mut().skip(top).zip(self.ink.chunks(self.stride)) {
            for (pixel, &ink) in row[left..][..self.width].iter_mut().zip(inks) {
                for level in &mut pixel[..3] {
                    *level = ink + (u32::from(*level) * BAND * u32::from(255 - ink) / (255 * 255)) as u8;
                }
            }
        }
    }
}
