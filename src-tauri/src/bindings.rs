//! The list of commands. `scripts/bindings.sh` turns it into `ui/src/backend/bindings.ts`.

use clipwright_core::{
    item::{MAX_OPTIONS, MIN_OPTIONS},
    labels,
};
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands};

use crate::commands::{
    audit, authoring, checks, evidence, exchange, history, items, library, project, refine, speech, taxonomy,
    transcripts,
};

use crate::commands::assistant;
use crate::commands::{results, review, team};
use crate::player::commands as player;

pub fn builder() -> Builder<tauri::Wry> {
    Builder::new()
        .error_handling(ErrorHandlingMode::Throw)
        // Counts and nanoseconds stay far below 2^53.
        .dangerously_cast_bigints_to_number()
        .disable_serde_phases()
        .typ::<clipwright_app::media::Focus>()
        .typ::<clipwright_app::media::FrameFormat>()
        .constant("MIN_OPTIONS", MIN_OPTIONS)
        .constant("MAX_OPTIONS", MAX_OPTIONS)
        .constant("STRATEGIES", labels::STRATEGIES)
        .constant("USUAL_LIMITS", clipwright_app::assistant::Limits::USUAL)
        .constant("GIVEN", clipwright_core::scoring::Given::ALL.map(|given| (given, given.title())))
        .constant("RUN_EXTENSIONS", clipwright_app::runs::EXTENSIONS)
        .constant("AUDIO_CLASSES", labels::AUDIO_CLASSES)
        .constant("TASK_TYPES", labels::TASK_TYPES)
        .constant("QUIET_ROUNDS", clipwright_core::review::round::QUIET_ROUNDS)
        .constant("COVER_WHOLE", clipwright_core::cover::WHOLE)
        .constant("EXPORT_FORMATS", clipwright_app::export::FORMATS)
        .constant("COLUMN_ROLES", clipwright_app::import::role_choices())
        .constant("EXTENSIONS", clipwright_app::dropped::extensions())
        .commands(collect_commands![
            project::startup,
            project::open_project,
            project::close_project,
            project::recent_projects,
            project::save_copy,
            project::backups,
            project::restore_backup,
            project::save_as,
            project::check_project,
            project::set_author,
            project::sort_dropped,
            project::task_progress,
            project::cancel_task,
            history::changes,
            history::undo,
            history::redo,
            history::log,
            library::add_media,
            library::source_ids,
            library::source_card,
            library::remove_source,
            player::open_player,
            player::close_player,
            player::player_progress,
            player::stop_survey,
            player::waveform,
            player::play_sound,
            player::pause_sound,
            player::set_volume,
            player::sound_position,
            player::sample_frames,
            player::save_frame,
            player::save_frames_as_clip,
            player::cuts,
            player::change_cut,
            library::relink,
            library::accept_replacement,
            authoring::save_revision,
            authoring::keep_revising,
            authoring::clips,
            authoring::clip_settings,
            authoring::set_clip_settings,
            transcripts::cues,
            transcripts::edit_cues,
            transcripts::search_cues,
            transcripts::transcript_offers,
            transcripts::preview_transcript,
            transcripts::export_transcript,
            transcripts::attach_transcript,
            transcripts::remove_transcript,
            speech::speech_choices,
            speech::prepare_transcription,
            speech::download_speech_model,
            speech::transcribe,
            speech::speech_progress,
            speech::cancel_speech,
            assistant::endpoint,
            assistant::endpoint_notice,
            assistant::set_endpoint,
            assistant::set_api_key,
            assistant::endpoint_models,
            assistant::test_endpoint,
            assistant::assist,
            assistant::assistant_activity,
            assistant::cancel_assistant,
            assistant::unfinished_jobs,
            assistant::discard_job,
            assistant::suggest_distractors,
            assistant::with_suggestions,
            assistant::cancel_errand,
            assistant::source_work,
            assistant::keywords,
            assistant::proposal_ids,
            assistant::proposal,
            assistant::accept_proposals,
            assistant::reject_proposals,
            assistant::items_to_regenerate,
            assistant::prompt_cards,
            assistant::save_prompt,
            assistant::evaluation_choices,
            assistant::freeze_for_run,
            items::new_item,
            items::item,
            items::assess,
            items::save_item,
            items::keep_typing,
            items::finish_item,
            items::delete_items,
            items::item_page,
            items::item_place,
            items::facets,
            items::item_ids,
            items::statistics,
            items::duplicate_item,
            items::bulk_edit,
            items::item_versions,
            items::restore_item,
            evidence::narration_summary,
            evidence::open_evidence_preview,
            evidence::evidence_preview_progress,
            evidence::cancel_evidence_preview,
            evidence::usual_evidence_folder,
            evidence::export_evidence,
            exchange::preview_import,
            exchange::import_benchmark,
            exchange::preview_export,
            exchange::list_releases,
            exchange::freeze_items,
            exchange::compare_releases,
            exchange::export_benchmark,
            taxonomy::import_taxonomy,
            taxonomy::export_taxonomy,
            taxonomy::add_preset,
            taxonomy::propose_taxonomy,
            taxonomy::taxonomy_tree,
            taxonomy::relation_matrix,
            taxonomy::preview_taxonomy_edit,
            taxonomy::edit_taxonomy,
            taxonomy::complete_option,
            results::add_runs,
            results::revise_run,
            results::remove_run,
            results::correct_reading,
            results::results_overview,
            results::results_figure,
            results::list_replies,
            results::question_replies,
            results::suspects,
            results::send_to_review,
            results::save_figure,
            results::save_report,
            refine::preview_refinement,
            refine::refine,
            refine::fill_distractors,
            review::open_review_player,
            review::give_up_review_player,
            review::queue_place,
            review::review_sheet,
            review::rate,
            review::rubric,
            review::save_rubric,
            review::add_comment,
            review::resolve_comment,
            review::outcomes,
            review::item_review,
            review::set_status,
            review::accept_sound_items,
            review::settle_scores,
            review::people,
            review::rounds,
            review::draw_round,
            review::write_rule,
            review::agreement,
            team::make_packet,
            team::merge,
            team::conflicts,
            team::settle_conflicts,
            team::prefer_author,
            checks::rules,
            checks::set_checks,
            checks::waive,
            checks::queue,
            checks::queue_entry,
            checks::accept_fix,
            checks::group_fixes,
            checks::accept_group,
            checks::reject_proposal,
            audit::audit,
            audit::leaking_items,
            audit::preview_balance,
        ])
}

#[cfg(debug_assertions)]
pub fn write(
    builder: &Builder<tauri::Wry>,
    to: Option<std::ffi::OsString>,
) -> Result<(), Box<dyn std::error::Error>> {
    Ok(builder.export(specta_typescript::Typescript::default(), to.ok_or("name the file to write")?)?)
}
