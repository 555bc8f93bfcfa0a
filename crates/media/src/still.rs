//! Photographs and other single pictures.

use std::{io::BufReader, path::Path};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};

use crate::{
    decode::animation::is_animated,
    error::{Problem, Result},
    fingerprint::open_regular,
    picture::{Rgba, Size},
};

/// What shows through a transparent picture: the player's own grey.
const BACKDROP: u32 = 0x20;

/// Has read the header. None if the file is no still.
fn open(path: &Path) -> Result<Option<(impl ImageDecoder, Orientation)>> {
    let reader = ImageReader::new(BufReader::new(open_regular(path)?)).with_guessed_format()?;
    if !reader.format().as_ref().is_some_and(ImageFormat::reading_enabled) || is_animated(path) {
        return Ok(None);
    }
    let format = reader.format();
    let mut decoder = match reader.into_decoder() {
        // A BMP is "recognised" by two letters, which any text might start with.
        Err(_) if format == Some(ImageFormat::Bmp) => return Ok(None),
        decoder => decoder.map_err(Problem::damaged)?,
    };
    let (width, height) = decoder.dimensions();
    Size { width, height }.check_limit()?;
    if width == 0 || height == 0 {
        return Err(Problem::damaged("the picture has no pixels"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok(Some((decoder, orientation)))
}

/// The size that [`read`] would give, without decoding.
pub fn size(path: &Path) -> Result<Option<Size>> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    Ok(open(path)?.map(|(decoder, orientation)| match (decoder.dimensions(), orientation) {
        ((height, width), Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) => Size { width, height },
        ((width, height), _) => Size { width, height },
    }))
}

/// The picture, turned as its EXIF data says, or none if the file is no still.
pub fn read(path: &Path) -> Result<Option<Rgba>> {
    let Some((decoder, orientation)) = open(path)? else { return Ok(None) };
    let mut picture = DynamicImage::from_decoder(decoder).map_err(Problem::damaged)?;
    picture.apply_orientation(orientation);
    let size = Size { width: picture.width(), height: picture.height() };
    let mut bytes = picture.into_rgba8().into_raw();
    make_opaque(&mut bytes);
    Ok(Some(Rgba { size, bytes }))
}

pub fn make_opaque(rgba: &mut [u8]) {
    for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        let cover = u32::from(pixel[3]);
        *pixel = pixel.map(|level| ((u32::from(level) * cover + BACKDROP * (255 - cover)) / 255) as u8);
        pixel[3] = 255;
    }
}
