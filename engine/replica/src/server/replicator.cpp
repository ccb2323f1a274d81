#include <tandem/replica/server/replicator.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

namespace tandem::detail {
namespace {

/// Leaves some datagrams for what a budget cannot hold back.
constexpr std::size_t greatest_budget_bits = Link::max_payload_bits * max_parts * 3 / 4;
/// Beyond this, it is cheaper to send the rows whole on their viewer's return.
constexpr std::size_t most_patch_bytes_while_away = std::size_t{16} * 1024;

/// The learners see one viewer's rows at every snapshot, until their books have settled.
constexpr int reviews_to_settle = 2;
constexpr std::size_t rows_sampled = 32;
constexpr std::uint64_t settled_snapshots_per_sample = 8;
constexpr int usual_book_seconds = 20;

constexpr Tick metered_seconds = 3;
constexpr std::size_t metered_a_second = 100;

}  // namespace

struct Replicator::Common {
  explicit Common(const GameInfo& game)
      : sections(game), formats(game.tables.begin(), game.tables.end()) {
    probes.reserve(sections.all.size());
    for (const Section& section : sections.all) {
      probes.push_back(probes_of(section, formats[section.table]));
      first_encoders.emplace_back(section, probes.back());
    }
  }

  Sections sections;
  std::vector<StoredFormat> formats;       ///< By table.
  std::vector<std::vector<Probe>> probes;  ///< By section, as is the next.
  std::vector<RowEncoder> first_encoders;
};

struct Replicator::Desk {
  std::uint64_t capture = 0;
  Selector selector;
  std::vector<CodeCache> codes;  ///< By section, and maybe more.
  Comparison comparison;
  SnapshotWriter writer;
};

std::shared_ptr<const Replicator::Common> Replicator::common_to(const GameInfo& game) {
  thread_local std::map<const GameInfo*, std::weak_ptr<const Common>> in_use;
  std::shared_ptr<const Common> common = in_use[&game].lock();
  if (!common) in_use[&game] = common = std::make_shared<const Common>(game);
  return common;
}

Replicator::Desk& Replicator::desk() const {
  thread_local Desk desk;
  if (std::exchange(desk.capture, capture_) == capture_) return desk;
  desk.selector.begin(*server_, sections_, ledgers_);
  desk.codes.resize(std::max(desk.codes.size(), books_.size()));
  const std::size_t viewers = viewers_ / (crew_ != nullptr ? crew_->hands() : 1);
  std::size_t places = 0;
  for (std::size_t s = 0; s < books_.size(); ++s) {
    desk.codes[s].begin(sections_, books_[s], snapshot_, viewers);
    places += books_[s].ledger().capacity();
  }
  desk.comparison.items.reserve(places);
  desk.comparison.turns.reserve(places);
  desk.comparison.scratch.reserve(places);
  return desk;
}

template <class Work>
void Replicator::exclusively(const Work& work) const {
  crew_ != nullptr ? crew_->exclusively(std::cref(work)) : work();
}

Replicator::Replicator(const ServerInfo& server)
    : server_(&server),
      common_(common_to(*server.game)),
      sections_(common_->sections),
      ledgers_([this] {
        std::vector<Ledger> ledgers;
        ledgers.reserve(common_->formats.size());
        for (const StoredFormat& format : common_->formats)
          ledgers.emplace_back(format, sections_.oldest_baseline);
        return ledgers;
      }()),
      bulk_(*server.game, ledgers_) {
  books_.reserve(sections_.all.size());
  for (const RowEncoder& first : common_->first_encoders)
    books_.emplace_back(first, ledgers_[first.section().table]);
}

void Replicator::note_destroyed(const Simulation& simulation, Tick tick) {
  for (std::size_t t = first_game_table; t < ledgers_.size(); ++t) {
    ledgers_[t].note_destroyed(simulation.destroyed()[t], tick);
  }
}

void Replicator::forget_destroyed() {
  for (Ledger& ledger : ledgers_) ledger.forget_destroyed();
}

void Replicator::capture(const World& world, bool checked, std::size_t viewers, Crew* crew) {
  static std::atomic<std::uint64_t> captures;
  capture_ = captures.fetch_add(1, std::memory_order_relaxed) + 1;
  snapshot_ = sections_.snapshot_after(world.tick);
  checked_ = checked;
  viewers_ = viewers;
  crew_ = crew;
  if (!world.speed.stopped() && !std::exchange(played_, true)) {
    for (Ledger& ledger : ledgers_) ledger.prepare_for_play();
    for (BookKeeper& books : books_) books.prepare_for_play();
  }
  for (std::size_t t = 0; t < ledgers_.size(); ++t) {
    if (t < first_game_table && sections_.exact_of_table[t] == Sections::none) continue;
    ledgers_[t].capture(world.tables[t], snapshot_);
  }
  if (played_ && snapshot_ >= next_review_) review_books();
  bulk_.capture(world, snapshot_);
  for (BookKeeper& books : books_) books.begin_snapshot();
}

void Replicator::review_books() {
  // Further apart than the oldest baseline, so two books are all that is ever needed.
  next_review_ = snapshot_ + sections_.oldest_baseline + 2;
  const SnapshotNumber lifetime =
      SnapshotNumber{usual_book_seconds} * sections_.game->settings.snapshot_rate;
  thread_local std::vector<LeafCode> draft;
  calm_reviews_ = std::min(calm_reviews_ + 1, reviews_to_settle);
  for (BookKeeper& books : books_) {
    if (books.review(snapshot_, lifetime, draft)) calm_reviews_ = 0;
  }
}

bool Replicator::keeps_up(const Viewer& viewer) const {
  // A client that has answered nothing for over a second gets two snapshots a second, until it
  // does.
  const int rate = sections_.game->settings.snapshot_rate;
  return viewer.unanswered <= rate + (rate / 4) || snapshot_ - viewer.last_sent >= rate / 2;
}

Replicator::Outcome Replicator::send(Viewer& viewer, Link& link, SnapshotStatus status,
                                     const Limits& limits, const Turn& turn) {
  Desk& desk = this->desk();
  Baselines& baselines = viewer.baselines;
  if (viewer.first_snapshot == no_snapshot) viewer.first_snapshot = snapshot_;
  const Selection& selection =
      desk.selector.select(*turn.simulation, *turn.world, viewer.player, baselines.latest());
  baselines.note_destroyed(snapshot_, selection.destroyed);
  Outcome outcome{.visible_rows = selection.rows.size()};
  if (sections_.has_bulk) {
    const bool lets_go = limits.away && link.backlog_bytes() > most_patch_bytes_while_away;
    const auto bulk = lets_go ? std::span<const RowPlace>{} : selection.bulk;
    exclusively(
        [&] { outcome.overflowed = !bulk_.send(viewer.bulk, bulk, viewer.first_snapshot, link); });
    status.bulk_needed = viewer.bulk.needed;
  }
  if (outcome.overflowed || limits.congested || limits.away || !keeps_up(viewer)) return outcome;

  status.oldest_age = std::min(snapshot_ - baselines.acknowledged(), sections_.oldest_baseline);
  baselines.compare(snapshot_, selection.rows, limits.last_will_arrive, desk.comparison);
  const bool all_sent = write(viewer, selection, status, limits.bytes, desk);
  sample(turn, selection.rows, desk);

  const std::span<SentPart> parts = desk.writer.parts();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i].sequence = link.send(&desk.writer.payload(i), turn.now);
  }
  baselines.record(snapshot_, selection.rows, all_sent, parts, desk.comparison);
  viewer.last_sent = snapshot_;
  ++viewer.unanswered;
  outcome.sent = true;
  return outcome;
}

bool Replicator::write(Viewer& viewer, const Selection& selection, const SnapshotStatus& status,
                       std::size_t budget_bytes, Desk& desk) const {
  std::vector<Item>& items = desk.comparison.items;
  SnapshotWriter::Heading heading{.sections = &sections_,
                                  .codes = desk.codes,
                                  .snapshot = snapshot_,
                                  .status = &status,
                                  .rows = selection.rows,
                                  .checked = checked_,
                                  .rebuilding = false,
                                  .first_snapshot = viewer.first_snapshot,
                                  .known_books = viewer.known_books};
  const std::size_t budget_bits = std::min(budget_bytes * 8, greatest_budget_bits);
  if (viewer.budget.backlog() == 0 && desk.writer.write(heading, items) &&
      desk.writer.bits() <= budget_bits)
    return true;

  viewer.budget.apply(items, {.codes = desk.codes,
                              .rows = selection.rows,
                              .last_sent = viewer.baselines.latest(),
                              .focus = selection.focus,
                              .bits = budget_bits,
                              .snapshot_rate = sections_.game->settings.snapshot_rate});
  heading.rebuilding = viewer.budget.rebuilding();
  desk.writer.write(heading, items);
  return false;
}

void Replicator::sample(const Turn& turn, std::span<const RowPlace> rows, Desk& desk) {
  const std::span<const Item> items = desk.comparison.items;
  const std::uint64_t draw = mix(0, static_cast<std::uint64_t>(snapshot_));
  const bool due =
      calm_reviews_ < reviews_to_settle || (draw >> 32) % settled_snapshots_per_sample == 0;
  if (due && turn.index == draw % viewers_) {
    for (BookKeeper& books : books_)
      books.sample(snapshot_, sections_.oldest_baseline, rows, items, rows_sampled);
  }
  if (snapshot_ > metered_until_) return;
  const auto rate = static_cast<std::size_t>(sections_.game->settings.snapshot_rate);
  const std::uint64_t one_in = std::max<std::size_t>(viewers_ * rate / metered_a_second, 1);
  if (mix(draw, turn.index) % one_in == 0)
    exclusively([&] { meter_->sample(desk.codes, rows, items, one_in); });
}

const TrafficMeter& Replicator::measure(Tick now) {
  if (!meter_) meter_ = std::make_unique<TrafficMeter>(*sections_.game);
  metered_until_ =
      sections_.snapshot_after(now + (metered_seconds * sections_.game->settings.tick_rate));
  return *meter_;
}

void Replicator::acknowledge(Viewer& viewer, Link::Sequence sequence) const {
  const SentPart* part = viewer.baselines.acknowledge(sequence);
  if (part == nullptr) return;
  viewer.unanswered =
      std::min(viewer.unanswered, static_cast<int>(viewer.last_sent - part->snapshot));
  for (std::size_t s = 0; s < books_.size() && (part->books >> s) != 0; ++s) {
    if (((part->books >> s) & 1) != 0 && part->snapshot >= books_[s].since())
      viewer.known_books[s] = books_[s].version();
  }
}

}  // namespace tandem::detail
