#include <tandem/explain/detail/detective.hpp>

#include <algorithm>

#include "diagnosis.hpp"
#include "guess.hpp"

namespace tandem::detail {

struct Detective::Work {
  Case reported;
  Scene scene;
  /// Set while it goes on to the tape's next hash, to learn whether the scene is what happened.
  bool doubting = false;
  bool scene_differs = false;
};

Detective::Detective(const ServerInfo& server, const Tape& tape, MissStats& stats,
                     std::size_t capacity, std::function<void(const Explanation&)> on_explained)
    : server_(&server),
      tape_(&tape),
      stats_(&stats),
      capacity_(capacity),
      on_explained_(std::move(on_explained)) {}

Detective::~Detective() = default;

void Detective::open(Case reported) {
  // The newest is the likeliest to be looked for, and the quickest to go back to.
  if (waiting_.size() >= capacity_) {
    ++stats_->dropped_reports;
    waiting_.pop_front();
  }
  waiting_.push_back(std::move(reported));
}

bool Detective::work(bool may_begin) {
  if (std::exchange(interrupted_, true)) close(nullptr, &MissStats::dropped_reports);
  const bool worked = carry_on(may_begin);
  interrupted_ = false;
  return worked;
}

bool Detective::carry_on(bool may_begin) {
  if (!work_) {
    if (waiting_.empty() || !may_begin) return false;
    begin();
    return true;
  }
  Scene& scene = work_->scene;
  if (std::min(scene.first(), scene.reached()) < tape_->first_tick()) {
    close(nullptr, &MissStats::dropped_reports);
    return true;
  }
  if (scene.reached() >= scene.last() && !work_->doubting) {
    reason();
    return true;
  }
  if (scene.reached() == tape_->last_tick()) return false;
  const LogReader::Outcome outcome = scene.advance();
  work_->scene_differs |= outcome == LogReader::Outcome::differs;
  if (work_->doubting && outcome != LogReader::Outcome::unchecked) {
    work_->scene_differs ? reason() : close(nullptr, &MissStats::false_reports);
  }
  return true;
}

void Detective::begin() {
  Case next = std::move(waiting_.front());
  waiting_.pop_front();
  Tick first = 0;
  Tick last = 0;
  if (const auto* miss = std::get_if<MissCase>(&next.miss)) {
    first = miss->report.base;
    last = miss->report.mistake.tick;
  } else if (const auto* guess = std::get_if<StallReport::Guess>(&next.miss)) {
    first = guess->from - server_->game->settings.ticks_per_snapshot();
    last = std::min({guess->tick, first + Trail::most_ticks, tape_->last_tick()});
  }
  const World* start = tape_->world_before(first);
  // A later report will be nearer to one of the tape's worlds.
  const Tick far = Tick{2} * server_->game->settings.tick_rate;
  if (last > tape_->last_tick() || last <= first) {
    ++stats_->false_reports;
  } else if (start == nullptr || (first - start->tick > far && !waiting_.empty())) {
    ++stats_->dropped_reports;
  } else {
    work_ =
        std::make_unique<Work>(Work{std::move(next), Scene(*server_, *tape_, *start, first, last)});
  }
}

void Detective::reason() {
  const auto& [player, reported] = work_->reported;
  if (const auto* guess = std::get_if<StallReport::Guess>(&reported)) {
    const std::optional<Explanation> found = explain_guess(work_->scene, player, *guess);
    return close(found ? &*found : nullptr, &MissStats::false_reports);
  }
  // A game may rely on it that only a seated player looks.
  if (work_->scene.at(work_->scene.first()).seat(player) == nullptr)
    return close(nullptr, &MissStats::false_reports);
  Diagnosis diagnosis(work_->scene, player, *std::get_if<MissCase>(&reported));
  if (!work_->scene_differs && diagnosis.contradicts_scene()) {
    work_->doubting = true;
    return;
  }
  const Explanation found =
      work_->scene_differs ? diagnosis.explain_server_nondeterminism() : diagnosis.explain();
  close(&found);
}

void Detective::close(const Explanation* explanation, std::uint64_t MissStats::* otherwise) {
  work_.reset();
  if (explanation == nullptr) {
    ++(stats_->*otherwise);
    return;
  }
  ++stats_->explained[static_cast<std::size_t>(explanation->kind)]
                     [static_cast<std::size_t>(explanation->cause)];
  if (on_explained_) on_explained_(*explanation);
}

}  // namespace tandem::detail
