//! Opens the user's settings and records, and saves them as they change.

use std::path::Path;

use bevy::prelude::*;

use crate::director::Director;
use crate::kept::Kept;
use crate::records::Records;
use crate::settings::Settings;
use crate::ui::Interface;

#[derive(Resource)]
pub(super) struct Files {
    settings: Kept<Settings>,
    records: Kept<Records>,
}

impl Files {
    pub(super) fn open(
        config_folder: Option<&Path>,
        data_folder: Option<&Path>,
        notices: &mut Vec<String>,
    ) -> (Self, Settings, Records) {
        let (settings_file, settings) =
            Kept::<Settings>::open(config_folder.map(|folder| folder.join("settings.ron")), notices);
        let (records_file, records) =
            Kept::<Records>::open(data_folder.map(|folder| folder.join("records.ron")), notices);
        (Self { settings: settings_file, records: records_file }, settings.tidied(), records)
    }
}

/// Not in the middle of a drag, which would write a file in every frame.
pub(super) fn save(
    (settings, records, mouse): (Res<Settings>, Res<Records>, Res<ButtonInput<MouseButton>>),
    mut exits: MessageReader<AppExit>,
    mut files: ResMut<Files>,
    mut director: NonSendMut<Director>,
    mut interface: NonSendMut<Interface>,
) {
    let is_closing = exits.read().count() > 0;
    if is_closing {
        files.settings.forget_failure();
        files.records.forget_failure();
    }
    if is_closing || !mouse.pressed(MouseButton::Left) {
        director
            .notices
            .extend(files.settings.save(&Settings { automatic_quality: default(), ..settings.clone() }));
        director.notices.extend(files.records.save(&records));
    }
    if is_closing {
        director.save_match();
        interface.close(&mut director);
        director.notices.drain(..).for_each(|notice| error!("{notice}"));
    }
}
