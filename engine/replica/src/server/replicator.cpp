#include <tandem/replica/server/replicator.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace tandem::detail {
namespace {

std::vector<Ledger> make_ledgers(const Sections& sections) {
  std::vector<Ledger> ledgers;
  ledgers.reserve(sections.game->tables.size());
  for (const TableInfo& table : sections.game->tables) {
    ledgers.emplace_back(table, sections.oldest_baseline);
  }
  return ledgers;
}

std::vector<CodeCache> make_codes(const Sections& sections, const std::vector<Ledger>& ledgers,
                                  const std::vector<CodeBook>& first_books,
                                  std::span<std::int32_t> scratch) {
  std::vector<CodeCache> codes;
  codes.reserve(sections.all.size());
  for (const Section& section : sections.all) {
    codes.emplace_back(sections, section, ledgers[section.table], first_books[codes.size()],
                       scratch);
  }
  return codes;
}

std::size_t most_leaves(const Sections& sections) {
  std::size_t most = 0;
  for (const Section& section : sections.all) most = std::max(most, section.leaves.size());
  return most;
}

/// Leaves some datagrams for what a budget cannot hold back.
constexpr std::size_t greatest_budget_bits = Link::max_payload_bits * max_parts * 3 / 4;
/// Beyond this, it is cheaper to send the rows whole on their viewer's return.
constexpr std::size_t most_patch_bytes_while_away = std::size_t{16} * 1024;

constexpr Tick metered_seconds = 3;
constexpr int samples_a_second = 100;

}  // namespace

struct Replicator::Common {
  explicit Common(const GameInfo& game)
      : sections(game), first_books(sections.all.begin(), sections.all.end()) {}

  Sections sections;
  std::vector<CodeBook> first_books;
};

std::shared_ptr<const Replicator::Common> Replicator::common_to(const GameInfo& game) {
  thread_local std::map<const GameInfo*, std::weak_ptr<const Common>> in_use;
  std::shared_ptr<const Common> common = in_use[&game].lock();
  if (!common) in_use[&game] = common = std::make_shared<const Common>(game);
  return common;
}

Replicator::Replicator(const ServerInfo& server)
    : common_(common_to(*server.game)),
      sections_(common_->sections),
      scratch_(4 * most_leaves(sections_)),
      ledgers_(make_ledgers(sections_)),
      codes_(make_codes(sections_, ledgers_, common_->first_books, scratch_)),
      selector_(server, sections_, ledgers_),
      writer_(sections_, codes_),
      bulk_(*server.game, ledgers_) {}

void Replicator::note_destroyed(const Simulation& simulation, Tick tick) {
  for (std::size_t t = first_game_table; t < ledgers_.size(); ++t) {
    ledgers_[t].note_destroyed(simulation.destroyed()[t], tick);
  }
}

void Replicator::forget_destroyed() {
  for (Ledger& ledger : ledgers_) ledger.forget_destroyed();
}

void Replicator::capture(const World& world, bool checked) {
  snapshot_ = sections_.snapshot_after(world.tick);
  checked_ = checked;
  last_viewers_ = std::exchange(viewers_, 0);
  if (!world.speed.stopped() && !std::exchange(played_, true)) {
    for (Ledger& ledger : ledgers_) ledger.prepare_for_play();
    for (CodeCache& codes : codes_) codes.prepare_for_play();
  }
  capacity_ = 0;
  for (std::size_t t = 0; t < ledgers_.size(); ++t) {
    if (t < first_game_table && sections_.exact_of_table[t] == Sections::none) continue;
    ledgers_[t].capture(world.tables[t], snapshot_);
    capacity_ += ledgers_[t].capacity();
  }
  items_.reserve(2 * capacity_);
  for (CodeCache& codes : codes_) codes.begin(snapshot_);
  bulk_.capture(world, snapshot_);
}

bool Replicator::keeps_up(const Viewer& viewer) const {
  // A client that has answered nothing for over a second gets two snapshots a second, until it
  // does.
  const int rate = sections_.game->settings.snapshot_rate;
  return viewer.unanswered <= rate + (rate / 4) || snapshot_ - viewer.last_sent >= rate / 2;
}

Replicator::Outcome Replicator::send(Viewer& viewer, Link& link, Simulation& simulation,
                                     World& world, SnapshotStatus status, const Limits& limits,
                                     Time now) {
  if (viewer.first_snapshot == no_snapshot) viewer.first_snapshot = snapshot_;
  const Selection& selection =
      selector_.select(simulation, world, viewer.player, viewer.baselines.latest());
  viewer.baselines.note_destroyed(snapshot_, selection.destroyed);
  Outcome outcome{.visible_rows = selection.rows.size()};
  if (sections_.has_bulk) {
    const bool lets_go = limits.away && link.backlog_bytes() > most_patch_bytes_while_away;
    const auto bulk = lets_go ? std::span<const RowPlace>{} : selection.bulk;
    outcome.overflowed = !bulk_.send(viewer.bulk, bulk, viewer.first_snapshot, link);
    status.bulk_needed = viewer.bulk.needed;
  }
  if (outcome.overflowed || limits.congested || limits.away || !keeps_up(viewer)) return outcome;

  viewer.baselines.compare(snapshot_, selection.rows, items_);
  SnapshotWriter::Heading heading{.snapshot = snapshot_,
                                  .status = &status,
                                  .rows = selection.rows,
                                  .checked = checked_,
                                  .rebuilding = false,
                                  .first_snapshot = viewer.first_snapshot,
                                  .known_books = viewer.known_books};
  const std::size_t budget_bits = std::min(limits.bytes * 8, greatest_budget_bits);
  const bool fits = viewer.budget.backlog() == 0 && writer_.write(heading, items_) &&
                    writer_.bits() <= budget_bits;
  if (!fits) {
    viewer.budget.apply(items_, {.codes = codes_,
                                 .rows = selection.rows,
                                 .last_sent = viewer.baselines.latest(),
                                 .focus = selection.focus,
                                 .bits = budget_bits,
                                 .snapshot_rate = sections_.game->settings.snapshot_rate});
    heading.rebuilding = viewer.budget.rebuilding();
    writer_.write(heading, items_);
  }

  ++viewers_;
  if (snapshot_ <= metered_until_) meter(viewer.player, selection.rows);

  const std::span<SentPart> parts = writer_.parts();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i].sequence = link.send(&writer_.payload(i), now);
  }
  viewer.baselines.record(snapshot_, selection.rows, fits ? nullptr : &items_, parts, capacity_);
  viewer.last_sent = snapshot_;
  ++viewer.unanswered;
  outcome.sent = true;
  return outcome;
}

const TrafficMeter& Replicator::measure(Tick now) {
  if (!meter_) meter_ = std::make_unique<TrafficMeter>(*sections_.game);
  metered_until_ =
      sections_.snapshot_after(now + (metered_seconds * sections_.game->settings.tick_rate));
  return *meter_;
}

void Replicator::meter(PlayerId viewer, std::span<const RowPlace> rows) {
  const auto one_in = static_cast<std::uint64_t>(
      std::max(last_viewers_ * sections_.game->settings.snapshot_rate / samples_a_second, 1));
  if (mix(static_cast<std::uint64_t>(snapshot_), viewer.number) % one_in != 0) return;
  meter_->sample(codes_, rows, items_, one_in);
}

void Replicator::acknowledge(Viewer& viewer, Link::Sequence sequence) const {
  const auto [snapshot, books] = viewer.baselines.acknowledge(sequence);
  if (snapshot == no_snapshot) return;
  viewer.unanswered = std::min(viewer.unanswered, static_cast<int>(viewer.last_sent - snapshot));
  for (std::size_t s = 0; s < codes_.size() && (books >> s) != 0; ++s) {
    if (((books >> s) & 1) != 0 && snapshot >= codes_[s].book_since()) {
      viewer.known_books[s] = codes_[s].book_version();
    }
  }
}

}  // namespace tandem::detail
