//! Threads of comments, and what is new in them for the person at the computer.

use clipwright_core::{
    id::{ChoiceId, CommentId, ItemId, PersonId, RawId},
    item::Item,
    review::{Comment, MOST_POINTS, Seen, Status, Stroke},
    text::count,
    time::Nanos,
};
use serde::{Deserialize, Serialize};

use super::{ReviewError, ReviewIndex, Reviewing, sight::Sight};
use crate::{
    AppError, Project, Result,
    project::{Person, Snapshot, now_ms},
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Thread {
    pub first: Comment,
    pub replies: Vec<Comment>,
    /// Those of its comments that are for this person, and that they have not read.
    pub unread: Vec<CommentId>,
    /// It is their own, and someone else has resolved it since they last looked.
    pub is_newly_resolved: bool,
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct NewComment {
    pub item: ItemId,
    pub reply_to: Option<CommentId>,
    pub text: String,
    /// A moment of the source in the first frame that it is about, and one in the last.
    pub frames: Option<(Nanos, Nanos)>,
    pub drawing: Vec<Stroke>,
    pub option: Option<ChoiceId>,
}

fn resolving_of(thread: CommentId) -> RawId {
    RawId::derive(&[b"resolved", &thread.0.0])
}

impl Thread {
    pub(crate) fn comments(&self) -> impl Iterator<Item = &Comment> {
        [&self.first].into_iter().chain(&self.replies)
    }

    pub(crate) fn involves(&self, person: PersonId) -> bool {
        self.comments().any(|comment| comment.author == person)
    }
}

impl ReviewIndex {
    /// A reply whose thread has been undone stands alone.
    pub(crate) fn threads(&self, item: ItemId) -> Vec<Thread> {
        let all = self.comments.of(item);
        let is_start = |id| all.iter().any(|comment| comment.id == id && comment.reply_to.is_none());
        let (replies, starts): (Vec<_>, Vec<_>) =
            all.iter().partition(|comment| comment.reply_to.is_some_and(is_start));
        let thread = |first: &Comment| Thread {
            first: first.clone(),
            replies: replies
                .iter()
                .filter(|reply| reply.reply_to == Some(first.id))
                .map(|&one| one.clone())
                .collect(),
            unread: Vec::new(),
            is_newly_resolved: false,
        };
        starts.into_iter().map(thread).collect()
    }
}

impl Reviewing<'_> {
    pub(super) fn is_unread(&self, item: &Item, news: RawId) -> bool {
        let mark = Seen::new(item.id, self.me.id, news);
        !self.review.seen.of(item.id).contains(&mark)
    }

    pub(super) fn threads(&self, item: &Item, sight: Sight) -> Vec<Thread> {
        let (me, mut threads) = (self.me.id, self.review.threads(item.id));
        threads.retain(|thread| sight == Sight::All || sight == Sight::Own && thread.involves(me));
        for thread in threads.iter_mut().filter(|thread| thread.involves(me) || self.is_by(item, self.me)) {
            // Whoever has replied has read what came before.
            let since = thread.comments().filter(|comment| comment.author == me).map(|own| own.time_ms).max();
            let is_unread = |one: &&Comment| Some(one.time_ms) > since && self.is_unread(item, one.id.0);
            thread.unread = thread.comments().filter(is_unread).map(|comment| comment.id).collect();
            let Comment { id, author, resolved, .. } = thread.first;
            thread.is_newly_resolved = resolved && author == me && self.is_unread(item, resolving_of(id));
        }
        threads
    }

    /// What this person has not read of it.
    pub(super) fn news(&self, item: &Item) -> Vec<RawId> {
        if self.review.comments.of(item.id).is_empty() && self.review.suggestions.of(item.id).is_empty() {
            return Vec::new();
        }
        let (sight, mut news) = (self.sight(item), Vec::new());
        for thread in self.threads(item, sight) {
            news.extend(thread.unread.iter().map(|comment| comment.0));
            news.extend(thread.is_newly_resolved.then(|| resolving_of(thread.first.id)));
        }
        news.extend(self.suggestions(item, sight).iter().filter(|one| one.is_new).map(|one| one.news()));
        news
    }
}

impl Snapshot {
    /// What reviewers found wrong with the item as it now stands, in words.
    pub fn review_faults(&self, item: &Item) -> Vec<String> {
        let failings = self.review().failings(item).into_iter().map(|failing| failing.reason);
        failings.chain(self.review().open_threads(item.id).map(|comment| comment.text.clone())).collect()
    }

    fn new_comment(&self, item: ItemId, text: &str) -> Comment {
        let Person { id: author, name: author_name } = self.author().clone();
        // A slow clock must not put an answer before what it answers.
        let last = self.review().comments.of(item).last().map_or(0, |last| last.time_ms.saturating_add(1));
        let (id, time_ms) = (CommentId::random(), now_ms().max(last));
        Comment { id, item, author, author_name, time_ms, text: text.trim().into(), ..Comment::default() }
    }
}

impl Project {
    /// One undo step. Each reason becomes a comment, unless the item has that one open already.
    pub fn send_to_review(&self, reasons: &[(ItemId, String)]) -> Result<()> {
        self.edit(&format!("Send {} to review", count(reasons.len(), "item")), |snapshot, edit| {
            for (id, reason) in reasons {
                edit.put(&snapshot.item(*id)?.with_status(Status::InReview))?;
                let new = snapshot.new_comment(*id, reason);
                if !new.text.is_empty() && snapshot.review().open_threads(*id).all(|old| old.text != new.text)
                {
                    edit.put(&new)?;
                }
            }
            Ok(())
        })
    }

    pub fn add_comment(&self, new: NewComment) -> Result<()> {
        let NewComment { item, reply_to, text, frames, drawing, option } = new;
        if text.trim().is_empty() && drawing.is_empty() {
            return Err(ReviewError::EmptyComment.into());
        }
        if drawing.iter().map(|stroke| stroke.points.len().max(1)).sum::<usize>() > MOST_POINTS {
            return Err(ReviewError::DrawingTooLarge.into());
        }
        let frame_ns = frames.map(|(first, _)| first);
        let last_frame_ns = frames.filter(|(first, last)| last > first).map(|(_, last)| last);
        self.edit(
            if reply_to.is_some() { "Reply to a comment" } else { "Add a comment" },
            |snapshot, edit| {
                let comment = snapshot.new_comment(snapshot.item(item)?.id, &text);
                Ok(edit
                    .put(&Comment { reply_to, frame_ns, last_frame_ns, drawing, option, ..comment })
                    .map(drop)?)
            },
        )
    }

    /// `id` is of the comment that starts the thread.
    pub fn resolve_comment(&self, id: CommentId, resolved: bool) -> Result<()> {
        self.edit(if resolved { "Resolve a comment" } else { "Reopen a comment" }, |snapshot, edit| {
            let comment: Comment = edit.read().get(id)?.ok_or(AppError::Gone("comment"))?;
            if resolved && comment.author == snapshot.author().id {
                edit.put(&Seen::new(comment.item, comment.author, resolving_of(id)))?;
            }
            Ok(edit.put(&Comment { resolved, ..comment }).map(drop)?)
        })
    }

    pub fn mark_read(&self, item: ItemId) -> Result<()> {
        let snapshot = self.snapshot()?;
        let news = snapshot.reviewing()?.news(snapshot.item(item)?);
        self.edit("Mark as read", |snapshot, edit| {
            Ok(news
                .into_iter()
                .try_for_each(|news| edit.put(&Seen::new(item, snapshot.author().id, news)).map(drop))?)
        })
    }
}
