//! Limits on what files may ask for. Each is far above real use; docs/limits.md lists them.

pub const FILE_BYTES: u64 = 2 << 20;
pub const IMPORT_BYTES: u64 = 32 << 20;
/// In all the files of one import.
pub const IMPORT_LINES: usize = 500_000;
pub const NESTING: usize = 24;
pub const NAME_CHARS: usize = 200;
pub const TABLE_ENTRIES: usize = 5_000;
pub const FIGHTERS: u32 = 1_024;
pub const CELLS_A_SIDE: f32 = 1_024.0;
pub const OBSTACLES: usize = 50_000;
pub const LOOT_SPOTS: usize = 50_000;
/// Effects that one effect may start, through all its chains.
pub const CHAINED_EFFECTS: usize = 256;
/// Past this many in flight, the teams with the most lose their oldest.
pub const BULLETS: usize = 20_000;
/// Past this many at once, no more start.
pub const HAZARD_INSTANCES: usize = 4_096;
/// The most hazards that one start brings, through `with` and its companions' own `with`.
pub const COMPANY: usize = 64;
/// Past this many on the ground, hazards leave no more.
pub const GROUND_ITEMS: usize = 60_000;
/// Items that hazards leave in one cycle. Each needs a search for a free spot.
pub const PRIZES_A_CYCLE: usize = 64;
/// Hits by bullets, blasts and hazards in one cycle. Further ones are dropped.
pub const HITS_A_CYCLE: usize = 65_536;
/// Shared equally when the fighters' own limits add up to more.
pub const SCRIPT_BYTES_IN_ALL: usize = 1536 << 20;
pub const SCRIPT_FILES: usize = 200;
pub const MESSAGE_BYTES: usize = 4_096;
pub const MESSAGES_A_CYCLE: usize = 16;
pub const LOG_LINES_A_CYCLE: usize = 20;
pub const LOG_LINE_CHARS: usize = 400;
pub const DRAWINGS_A_CYCLE: usize = 200;
pub const SAY_CHARS: usize = 120;
/// All sounds in `sounds.ron` together, counting each voice, since all are synthesised at load.
pub const SOUND_SECS: f32 = 1_200.0;
pub const REPLAY_BYTES: u64 = 256 << 20;
