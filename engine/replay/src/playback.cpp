#include <tandem/replay/detail/playback.hpp>

#include <algorithm>

#include <tandem/replay/detail/difference.hpp>

namespace tandem::detail {

Playback::Playback(const ServerInfo& server, const Recording& recording)
    : recording_(&recording),
      problem_(recording.problem().empty() ? recording.description().obstacle_for(server)
                                           : recording.problem()),
      retimed_(retimed(server, recording.snapshot_rate())),
      server_(retimed_ ? &retimed_->server : &server),
      reader_(*server_) {
  if (problem_.empty()) world_ = load(recording.key_frames().front());
}

std::optional<World> Playback::load(const Recording::KeyFrame& frame) {
  std::optional<World> world = recording_->load(frame, *server_);
  if (!world) problem_ = "its key frame of tick " + std::to_string(frame.tick) + " is malformed";
  return world;
}

bool Playback::advance() {
  if (!problem_.empty() || world_->tick == recording_->last_tick()) return false;
  const Tick tick = world_->tick;
  outcome_ = reader_.step(*world_, recording_->stretch_after(tick), cursor_);
  if (outcome_ != LogReader::Outcome::malformed) return true;
  problem_ = "its log is malformed after tick " + std::to_string(tick);
  return false;
}

std::optional<World> Playback::differing_key_frame() {
  const Recording::KeyFrame& frame = recording_->key_frame_for(world_->tick);
  std::optional<World> recorded = frame.tick == world_->tick ? load(frame) : std::nullopt;
  return recorded && recorded->hash() != world_->hash() ? std::move(recorded) : std::nullopt;
}

bool Playback::step() {
  if (!advance()) return false;
  if (std::optional<World> recorded = differing_key_frame()) *world_ = std::move(*recorded);
  return true;
}

void Playback::seek(Tick tick) {
  if (!world_) return;
  tick = std::clamp(tick, recording_->first_tick(), recording_->last_tick());
  const Recording::KeyFrame& frame = recording_->key_frame_for(tick);
  if (tick < world_->tick || frame.tick > world_->tick) {
    problem_.clear();
    std::optional<World> recorded = load(frame);
    if (!recorded) return;
    *world_ = std::move(*recorded);
    cursor_ = {};
  }
  while (world_->tick < tick && advance()) {
  }
}

std::optional<Divergence> Playback::verify() {
  seek(recording_->first_tick());
  if (!world_) return std::nullopt;
  Divergence found{.agreed = world_->tick};
  while (advance()) {
    found.tick = world_->tick;
    if (const std::optional<World> recorded = differing_key_frame()) {
      name_row(found, *recorded, *world_);
    } else if (outcome_ == LogReader::Outcome::differs) {
      name_columns(found);
    } else {
      if (outcome_ == LogReader::Outcome::agrees) found.agreed = found.tick;
      continue;
    }

    std::string when = "at tick " + std::to_string(found.tick);
    if (found.tick > found.agreed + 1)
      when += ", or at any since " + std::to_string(found.agreed + 1);
    const std::string rules = recording_->description().rules_changed_in(*server_);
    found.sentence =
        "it first differs " + when + ": " + found.sentence + (rules.empty() ? "" : "; " + rules);
    return found;
  }
  return std::nullopt;
}

void Playback::name_row(Divergence& found, const World& recorded, const World& run) {
  const std::optional<RowDifference> row = compare_worlds(recorded, run);
  if (!row) {
    found.field = found.sentence = "an owner, an audience or one of the world's counters";
    return;
  }
  const Layout& layout = run.tables[row->table].layout();
  const std::string name(layout.name);
  const std::string which = "row " + std::to_string(row->id.bits);
  if (row->leaf == RowDifference::whole_row) {
    found.field = name + " (its rows)";
    found.sentence = name + " " + which + (row->in_a > 0 ? " is missing" : " should not exist");
    return;
  }
  found.field = name + "." + row->field(layout);
  found.sentence = found.field + " of " + which + " was " + decimal(row->in_a) + ", and is now " +
                   decimal(row->in_b);
}

void Playback::name_columns(Divergence& found) {
  constexpr std::size_t most_named = 5;
  // Columns are hashed only now and then, and by the next time others may have followed the first.
  // That one is likelier among those that changed in the tick that went wrong.
  ColumnHasher hasher;
  const auto hashes = [&] {
    const std::span<const std::uint64_t> columns = hasher.hash(*world_);
    return std::vector(columns.begin(), columns.end());
  };
  const std::vector<std::uint64_t> after = hashes();
  seek(found.agreed);
  const std::vector<std::uint64_t> before = hashes();
  while (advance() && (world_->tick < found.tick || reader_.astray().empty())) {
    if (const std::optional<World> recorded = differing_key_frame()) {
      return name_row(found, *recorded, *world_);
    }
  }

  std::vector<std::size_t> astray = reader_.astray();
  std::ranges::stable_partition(astray, [&](std::size_t i) { return before[i] != after[i]; });
  const std::vector<std::string> names = ColumnHasher::names(server_->tables);
  found.field = astray.empty() ? "a field that came right again" : names[astray.front()];
  found.sentence = found.field;
  for (std::size_t i = 1; i < std::min(astray.size(), most_named); ++i) {
    found.sentence +=
        (i == 1 ? "; by tick " + std::to_string(world_->tick) + " also " : ", ") + names[astray[i]];
  }
}

}  // namespace tandem::detail
