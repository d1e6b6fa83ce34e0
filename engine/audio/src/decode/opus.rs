//! Opus, which `symphonia` can take out of its container but not decode.

use ropus::OpusMSDecoder;
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::packet::Packet;

const RATE: u32 = 48_000;
/// 120 ms.
const MAX_PACKET_FRAMES: usize = 5760;
/// For 3 to 8 channels: where each of WAV's order stands in Vorbis's, which Opus uses.
const VORBIS_ORDER: [&[usize]; 6] = [
    &[0, 2, 1],
    &[0, 1, 2, 3],
    &[0, 2, 1, 3, 4],
    &[0, 2, 1, 5, 3, 4],
    &[0, 2, 1, 6, 5, 3, 4],
    &[0, 2, 1, 7, 5, 6, 3, 4],
];

pub struct Decoder {
    decoder: OpusMSDecoder,
    channels: Channels,
    /// From a decoded sample to full scale.
    gain: f32,
    buffer: Vec<i16>,
}

impl Decoder {
    /// RFC 7845, section 5.1, gives the header's layout.
    pub fn new(codec: &AudioCodecParameters) -> Option<Self> {
        let (header, channels) = (codec.extra_data.as_deref()?, codec.channels.clone()?);
        let count = channels.count();
        let (streams, coupled, mut mapping) = match *header.get(18..)? {
            [0, ..] => (1, count as u8 - 1, vec![0, 1]),
            [1, streams, coupled, ref mapping @ ..] => {
                (streams, coupled, mapping.get(..count)?.to_vec())
            }
            _ => return None,
        };
        if let Some(order) = count.checked_sub(3).and_then(|row| VORBIS_ORDER.get(row)) {
            mapping = order.iter().map(|&place| mapping[place]).collect();
        }
        let decoder =
            OpusMSDecoder::new(RATE as i32, count as i32, streams.into(), coupled.into(), &mapping);
        let decibels = f32::from(i16::from_le_bytes([header[16], header[17]])) / 256.0;
        let gain = libm::powf(10.0, decibels / 20.0) / 32_768.0;
        Some(Self {
            decoder: decoder.ok()?,
            channels,
            gain,
            buffer: vec![0; MAX_PACKET_FRAMES * count],
        })
    }

    /// Replaces `samples` with the packet's, interleaved, and gives their rate and channels.
    pub fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Option<(u32, Channels)> {
        let (data, room) = (&packet.data[..], MAX_PACKET_FRAMES as i32);
        let frames =
            self.decoder.decode(Some(data), data.len() as i32, &mut self.buffer, room, false);
        let end = (frames.ok()? as usize).saturating_sub(packet.trim_end.get() as usize);
        let kept = self.buffer.chunks(self.channels.count()).take(end);
        let kept = kept.skip(packet.trim_start.get() as usize).flatten();
        samples.clear();
        samples.extend(kept.map(|&sample| f32::from(sample) * self.gain));
        Some((RATE, self.channels.clone()))
    }
}
