#include "steward.hpp"

#include <algorithm>

namespace tandem::detail {
namespace {

using Severity = Venue::Severity;

constexpr Duration flush_interval = 20ms;
/// A heartbeat that hangs brings no news, so the world's time to pause needs a clock of its own.
constexpr Duration watch_interval = 250ms;
constexpr Duration pause_after_failure = 5s;

constexpr std::string_view paused_text =
    "The world is paused: the server cannot reach its database.";
constexpr std::string_view moving_text = "The world is moving to another server.";

}  // namespace

struct Steward::Acquisition {
  std::string id;
  std::optional<directory::Lease> earlier;
  RecordPtr world;
};

Steward::Steward(Context& context, Membership& membership, std::size_t game)
    : context_(&context), membership_(&membership), game_(game) {}

std::shared_ptr<Tenure> Steward::running() const {
  return tenure_ && !closing_ && reason_to_stop().empty() ? tenure_ : nullptr;
}

std::string_view Steward::reason_to_stop() const {
  if (stopping_) return "The server is shutting down.";
  if (tenure_->fenced() || held_as_ != membership_->id()) return moving_text;
  if (!membership_->secure()) return paused_text;
  const auto could_take_it = [this](const directory::Listing& server) {
    return server.answers() && !server.draining && server.offer(game().name) != nullptr;
  };
  const bool has_heir = std::ranges::any_of(membership_->servers(), could_take_it);
  return membership_->draining() && has_heir ? moving_text : "";
}

Location Steward::location() const {
  using enum Location::Kind;
  if (running()) return {here};
  if (!membership_->in_contact()) return {unknown, std::string{paused_text}};
  const directory::Listing* holder = membership_->holder_of(game().name);
  if (holder != nullptr && holder != &membership_->self() && holder->answers()) {
    return {elsewhere, holder->url};
  }
  const auto offers_it = [this](const directory::Listing& server) {
    return server.offer(game().name) != nullptr;
  };
  if (!problem_.empty() || std::ranges::none_of(membership_->servers(), offers_it))
    return {nowhere};
  return {unknown, std::string{moving_text}};
}

void Steward::tend_in(Duration delay) {
  const Time due = context_->now() + delay;
  if (due >= next_look_) return;
  next_look_ = due;
  context_->after(delay, [this, due] {
    if (next_look_ != due) return;
    next_look_ = Time::max();
    tend();
  });
}

void Steward::tend() {
  if (!tenure_) return acquire();
  if (const std::string_view reason = reason_to_stop(); !closing_ && !reason.empty()) {
    closing_ = true;
    if (!stopping_) {
      context_->venue.report(Severity::info, "world_stopped",
                             game().name + ": " + std::string{reason});
    }
    context_->venue.stop_world(game_, reason);
  }
  if (!closing_) {
    if (context_->options.shared) tend_in(watch_interval);
  } else if (tenure_->fenced() || context_->venue.flush_world(game_)) {
    close();
  } else {
    tend_in(tenure_->failing() ? retry_interval : flush_interval);
  }
}

void Steward::close() {
  const std::shared_ptr<Tenure> ended = tenure_;
  context_->stats.worlds_lost += ended->fenced() ? 1 : 0;
  context_->venue.close_world(game_);
  tenure_.reset();
  closing_ = false;
  if (!membership_->draining() || stopping_) return acquire();
  const auto release = [fence = ended->fence()](Store& store) {
    store.transaction([&] { directory::release(store, fence.world, fence.number); });
  };
  // If that fails, the lease ends with this server's listing.
  context_->database.run(Database::Lane::writing, release, [this](const Database::Outcome&) {
    membership_->tell_others_to_look();
    membership_->beat_now();
  });
}

void Steward::stop() {
  stopping_ = true;
  tend();
}

void Steward::abandon() {
  if (closing_) return;
  tenure_.reset();
  tend_in({});
}

void Steward::acquire() {
  const directory::Listing* holder = membership_->holder_of(game().name);
  const bool free = holder == nullptr || holder == &membership_->self();
  const bool wanted = game().hosted && !stopping_ && !membership_->draining();
  if (!free || !wanted || acquiring_ || !membership_->in_contact()) return;
  if (context_->now() < next_attempt_) return tend_in(next_attempt_ - context_->now());

  acquiring_ = true;
  const auto taking = std::make_shared<Acquisition>(Acquisition{membership_->id()});
  const auto work = [taking, world = game(), shared = context_->options.shared](Store& store) {
    // A server that cannot read the world leaves its lease to one that can.
    store.transaction([&] {
      taking->earlier =
          shared ? directory::acquire(store, world.name, taking->id) : directory::Lease{};
      if (taking->earlier) taking->world = Archive{*world.server, store, world.name}.load({});
    });
  };
  context_->database.run(
      Database::Lane::writing, work,
      [this, taking](const Database::Outcome& outcome) { finish(*taking, outcome); });
}

void Steward::finish(const Acquisition& acquisition, const Database::Outcome& outcome) {
  acquiring_ = false;
  if (!outcome && !outcome.away) {
    if (std::exchange(problem_, outcome.problem) != outcome.problem) {
      context_->venue.report(Severity::error, "world_unreadable", problem_);
    }
    next_attempt_ = context_->now() + pause_after_failure;
    return tend();
  }
  if (!outcome || !acquisition.earlier) return;

  const bool shared = context_->options.shared;
  const Tenure::Fence fence{game().name, shared ? acquisition.earlier->fence + 1 : 0};
  tenure_ = std::make_shared<Tenure>(*context_, *game().server, fence, acquisition.world);
  held_as_ = acquisition.id;
  problem_.clear();
  if (shared) {
    ++context_->stats.worlds_gained;
    context_->venue.report(Severity::info, "world_gained",
                           game().name + " runs here, under fence " + std::to_string(fence.number));
    membership_->tell_others_to_look();
    membership_->beat_now();
  }
  const bool from_another = fence.number > 1 && acquisition.earlier->server != held_as_;
  if (running()) context_->venue.gain_world(game_, from_another);
  tend();
}

}  // namespace tandem::detail
