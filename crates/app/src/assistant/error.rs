use clipwright_assist::endpoint::EndpointError;

use crate::AppError;

#[derive(Debug, thiserror::Error)]
pub enum AssistantError {
    #[error(transparent)]
    Endpoint(EndpointError),
    #[error(
        "The assistant has no endpoint, so nothing was sent anywhere. Give it the address of a model server."
    )]
    NoEndpoint,
    #[error("The server offers {0} models. Choose one.")]
    NoModel(usize),
    #[error("The {name} must be from {least} to {most}.")]
    OutOfRange { name: &'static str, least: u32, most: u32 },
    #[error(
        "The model's reply could not be used in {tries} tries: {why}. Try again, or choose a larger model."
    )]
    Unusable { tries: usize, why: String },
    #[error(
        "The model's reply was cut off, even with room for {0} tokens. Allow longer replies, or give the server a larger context."
    )]
    CutOff(u32),
    #[error("This job is running already, in another window or terminal. Wait for it, or stop it there.")]
    Running,
    #[error("A prompt has from 1 to {0} characters.")]
    OddPrompt(usize),
    #[error("It has neither a transcript nor captions to draft from. Transcribe it, or caption its clips.")]
    NothingToDraftFrom,
    #[error("It has no clips: it is a still, or its file has never been here. Write its items in Annotate.")]
    NoClips,
    #[error("It has neither a title nor a transcript to judge it by. Give it one of them.")]
    NothingToScreen,
    #[error("Distractors need a question and a right answer. Write those first.")]
    NoKeyYet,
    #[error("The item has as many options as it can have. Remove one first.")]
    NoRoom,
    #[error("That item is not waiting for a decision. It may have been accepted already.")]
    NotAProposal,
    #[error(
        "Its sound lasts more than {0} minutes, which is too long to send. Give the item a shorter span."
    )]
    SoundTooLong(i64),
    #[error("The project has no release to run. Freeze the items as one first.")]
    NoRelease,
    #[error("{0}\n\nThe model was asked nothing. Mend these items, and run the release again.")]
    Blocked(Box<crate::quality::Blocked>),
    #[error("The item names no media. Run the release on text alone, or give the item its source.")]
    NoMedia,
    #[error(
        "The item's evidence has changed since the release, and this copy lacks its history. Freeze a new release."
    )]
    EvidenceChanged,
}

impl From<EndpointError> for AppError {
    fn from(error: EndpointError) -> Self {
        if matches!(error, EndpointError::Cancelled) {
            Self::Cancelled
        } else {
            AssistantError::Endpoint(error).into()
        }
    }
}

impl AppError {
    pub fn endpoint(&self) -> Option<&EndpointError> {
        if let Self::Assistant(AssistantError::Endpoint(error)) = self { Some(error) } else { None }
    }
}
