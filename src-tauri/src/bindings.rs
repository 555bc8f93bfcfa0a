//! The list of commands. `scripts/bindings.sh` turns it into `ui/src/backend/bindings.ts`.

use clipwright_core::{
    item::{MAX_OPTIONS, MIN_OPTIONS},
    labels,
    review::{TOP_SCORE, TagSeverity, round},
};
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands};

use crate::{
    commands::{
        assistant, evaluation, evidence, exchange, items, jobs, library, log, project, quality, review,
        taxonomy, team, transcript,
    },
    player::commands as player,
};

pub fn builder() -> Builder<tauri::Wry> {
    Builder::new()
        .error_handling(ErrorHandlingMode::Throw)
        // Counts and nanoseconds stay far below 2^53.
        .dangerously_cast_bigints_to_number()
        .disable_serde_phases()
        .typ::<clipwright_app::media::Focus>()
        .typ::<clipwright_app::media::FrameFormat>()
        .constant("WRITE_JOB", crate::state::WRITE)
        .constant("DIAGNOSTIC_TITLES", clipwright_app::diagnostic::Code::titles())
        .constant("SCORES", Vec::from_iter(0..=TOP_SCORE))
        .constant("TAG_VERDICTS", TagSeverity::WORST_FIRST.map(|severity| (severity, severity.verdict())))
        .constant("MIN_OPTIONS", MIN_OPTIONS)
        .constant("MAX_OPTIONS", MAX_OPTIONS)
        .constant("STRATEGIES", labels::STRATEGIES)
        .constant("USUAL_LIMITS", clipwright_app::assistant::Limits::USUAL)
        .constant("GIVEN", clipwright_core::scoring::Given::ALL.map(|given| (given, given.title())))
        .constant("RUN_EXTENSIONS", clipwright_app::evaluation::runs::EXTENSIONS)
        .constant("AUDIO_CLASSES", labels::AUDIO_CLASSES)
        .constant("TASK_TYPES", labels::TASK_TYPES)
        .constant("QUIET_ROUNDS", round::QUIET_ROUNDS)
        .constant("COVER_WHOLE", clipwright_core::cover::WHOLE)
        .constant("EXPORT_FORMATS", clipwright_app::exchange::export::FORMATS)
        .constant("COLUMN_ROLES", clipwright_app::exchange::import::role_choices())
        .constant("EXTENSIONS", clipwright_app::library::dropped::extensions())
        .commands(collect_commands![
            assistant::endpoint,
            assistant::endpoint_notice,
            assistant::set_endpoint,
            assistant::set_api_key,
            assistant::move_environment_key,
            assistant::endpoint_models,
            assistant::test_endpoint,
            assistant::assist,
            assistant::assistant_task_title,
            assistant::unfinished_jobs,
            assistant::discard_job,
            assistant::suggest_distractors,
            assistant::with_suggestions,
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
            evaluation::add_runs,
            evaluation::revise_run,
            evaluation::remove_run,
            evaluation::correct_reading,
            evaluation::results_overview,
            evaluation::results_figure,
            evaluation::list_replies,
            evaluation::question_replies,
            evaluation::suspects,
            evaluation::send_to_review,
            evaluation::save_figure,
            evaluation::save_report,
            evidence::narration_summary,
            evidence::open_evidence_preview,
            evidence::usual_evidence_folder,
            evidence::export_evidence,
            exchange::preview_import,
            exchange::import_benchmark,
            exchange::preview_export,
            exchange::list_releases,
            exchange::freeze_items,
            exchange::compare_releases,
            exchange::export_benchmark,
            exchange::allow_folder,
            exchange::outside_folders,
            exchange::set_aside,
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
            jobs::job_progress,
            jobs::cancel_job,
            log::read_log,
            log::log_page_fault,
            library::add_media,
            library::source_ids,
            library::source_card,
            library::remove_source,
            library::relink,
            library::accept_replacement,
            library::save_revision,
            library::keep_revising,
            library::clips,
            library::clip_settings,
            library::set_clip_settings,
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
            project::changes,
            project::undo,
            project::redo,
            project::log,
            quality::preview_refinement,
            quality::refine,
            quality::fill_distractors,
            quality::rules,
            quality::set_checks,
            quality::waive,
            quality::queue,
            quality::queue_entry,
            quality::accept_fix,
            quality::group_fixes,
            quality::accept_group,
            quality::reject_proposal,
            quality::audit,
            quality::leaking_items,
            quality::preview_balance,
            review::open_review_player,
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
            review::accept_passed_items,
            review::settle_scores,
            review::people,
            review::rounds,
            review::draw_round,
            review::write_rule,
            review::agreement,
            taxonomy::import_taxonomy,
            taxonomy::export_taxonomy,
            taxonomy::add_preset,
            taxonomy::propose_taxonomy,
            taxonomy::taxonomy_tree,
            taxonomy::relation_matrix,
            taxonomy::preview_taxonomy_edit,
            taxonomy::edit_taxonomy,
            taxonomy::complete_option,
            team::make_packet,
            team::merge,
            team::conflicts,
            team::settle_conflicts,
            team::prefer_author,
            transcript::cues,
            transcript::edit_cues,
            transcript::set_no_narrator,
            transcript::search_cues,
            transcript::preview_replacement,
            transcript::replace_in_cues,
            transcript::transcript_offers,
            transcript::preview_transcript,
            transcript::export_transcript,
            transcript::attach_transcript,
            transcript::remove_transcript,
            transcript::speech_choices,
            transcript::prepare_transcription,
            transcript::download_speech_model,
            transcript::transcribe,
        ])
}

#[cfg(debug_assertions)]
pub fn write(
    builder: &Builder<tauri::Wry>,
    to: Option<std::ffi::OsString>,
) -> Result<(), Box<dyn std::error::Error>> {
    Ok(builder.export(specta_typescript::Typescript::default(), to.ok_or("name the file to write")?)?)
}
