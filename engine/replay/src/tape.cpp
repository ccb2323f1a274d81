#include <tandem/replay/detail/tape.hpp>

#include <algorithm>
#include <bit>

namespace tandem::detail {
namespace {

constexpr Duration anchor_interval = 10s;
constexpr Duration key_frame_interval = 30s;
/// A report of a miss arrives within about this long.
constexpr Duration dense_time = 3s;
/// A room that stands still keeps no copy of its world for less log than this.
constexpr std::size_t bits_worth_an_anchor = std::size_t{8} * 4096;
/// A reel keeps this much room, whether it needs it or not.
constexpr std::size_t ordinary_log_bytes = std::size_t{32} * 1024;

void copy_world(const World& from, World& into) {
  into.tick = from.tick;
  into.speed = from.speed;
  into.started = from.started;
  into.next_id = from.next_id;
  into.secret = from.secret;
  for (std::size_t t = 0; t < from.tables.size(); ++t) {
    // With room to grow, so that the next copy fits too.
    if (const std::size_t rows = from.tables[t].size(); rows > 0) {
      into.tables[t].reserve(rows < 64 ? 64 : std::bit_ceil(rows + (rows / 8)));
    }
    into.tables[t] = from.tables[t];
  }
  into.history.copy_apart(from.history);
}

}  // namespace

Buffer Clip::file(const Label& label) const {
  Buffer file;
  write_head(*server_, snapshot_rate_, first_, label, file);
  write_frame(first_, file);
  file.insert(file.end(), log_.begin(), log_.end());
  if (last_.tick > first_.tick) write_frame(last_, file);
  write_end(file);
  return file;
}

Tape::Tape(const ServerInfo& server, const World& first, Options options)
    : server_(&server), options_(std::move(options)), writer_(server, first), framed_(first.tick) {
  begin_reel(first, true);
  if (!options_.sink) return;
  write_head(server, options_.snapshot_rate, first, options_.label, outgoing_);
  pass_to_sink(&first);
}

Tick Tape::ticks_in(Duration time) const { return time * server_->game->settings.tick_rate / 1s; }

void Tape::before_step(const World& world, const Arrivals& arrivals) {
  const Tick second = ticks_in(1s);
  const Tick per_snapshot = second / options_.snapshot_rate;
  const Tick tick = world.tick + 1;
  const Tick length = tick - current().begin;
  const bool stirs = !world.speed.stopped() || current().log.size() > 0;
  // Between two snapshots, where a tick has time to spare.
  ends_reel_ = (stirs && length >= second && tick % per_snapshot == per_snapshot / 2) ||
               length == Stretch::most_ticks;
  ran_ |= !world.speed.stopped() && world.started;

  CheckKind check = ends_reel_ ? CheckKind::columns : CheckKind::none;
  if (options_.sink && !ends_reel_ && (!world.speed.stopped() || !arrivals.empty())) {
    check = length == second / 2 ? CheckKind::columns : CheckKind::brief;
  }
  writer_.before_step(world, arrivals, check, current().log);
}

void Tape::after_step(const World& world) {
  writer_.after_step(world, current().log);
  current().end = world.tick;
  if (!ends_reel_) return;
  if (options_.sink) {
    const bool due = world.tick - framed_ >= ticks_in(key_frame_interval);
    pass_to_sink(due ? &world : nullptr);
  }
  logged_ += current().log.size();
  begin_reel(world, world.tick - anchored_ >= ticks_in(anchor_interval) &&
                        (ran_ || logged_ >= bits_worth_an_anchor));
  trim();
}

void Tape::begin_reel(const World& world, bool anchor) {
  const std::size_t last_bytes = used_ > 0 ? current().log.data().size() : 0;
  std::size_t fewest_bytes = last_bytes;
  for (std::size_t i = 0; i < used_; ++i)
    fewest_bytes = std::min(fewest_bytes, reel(i).log.data().size());
  if (used_++ == reels_.size()) reels_.emplace_back();
  Reel& fresh = current();
  fresh.begin = fresh.end = world.tick;
  fresh.anchor = anchor;
  // Otherwise each reel in turn would grow to the size of the greatest burst, and stay so.
  if (fresh.log.data().size() > std::max(ordinary_log_bytes, 4 * fewest_bytes)) fresh.log = {};
  fresh.log.clear();
  if (ran_)
    fresh.log.reserve(std::min(std::bit_ceil(last_bytes + (last_bytes / 2)), ordinary_log_bytes));
  writer_.restart(world.tick);
  if (anchor || (options_.dense && ran_)) {
    if (spare_worlds_.empty()) spare_worlds_.push_back(std::make_unique<World>(world));
    fresh.world = std::move(spare_worlds_.back());
    spare_worlds_.pop_back();
    copy_world(world, *fresh.world);
  }
  if (!anchor) return;
  anchored_ = world.tick;
  logged_ = 0;
  ran_ = false;
}

void Tape::release_world(Reel& from) {
  if (from.world) spare_worlds_.push_back(std::move(from.world));
}

void Tape::trim() {
  const Tick now = last_tick();
  std::size_t first = 0;
  for (std::size_t i = 0; i < used_; ++i) {
    Reel& each = reel(i);
    if (each.anchor && each.begin <= now - ticks_in(options_.length)) first = i;
    if (!each.anchor && each.begin <= now - ticks_in(dense_time)) release_world(each);
  }
  for (std::size_t i = 0; i < first; ++i) release_world(reel(i));
  std::ranges::rotate(reels_, reels_.begin() + static_cast<std::ptrdiff_t>(first));
  used_ -= first;
}

void Tape::pass_to_sink(const World* frame) {
  if (current().end > current().begin) write_stretch(current().stretch(), outgoing_);
  if (frame != nullptr) {
    write_frame(*frame, outgoing_);
    framed_ = frame->tick;
  }
  options_.sink(outgoing_);
  outgoing_.clear();
}

void Tape::finish(const World* world) {
  if (!options_.sink) return;
  pass_to_sink(world != nullptr && world->tick > framed_ ? world : nullptr);
  write_end(outgoing_);
  std::exchange(options_.sink, nullptr)(outgoing_);
}

const World* Tape::world_before(Tick tick) const {
  for (std::size_t i = used_; i-- > 0;) {
    if (reel(i).world && reel(i).begin <= tick) return reel(i).world.get();
  }
  return nullptr;
}

Stretch Tape::stretch_after(Tick tick) const {
  std::size_t index = used_ - 1;
  while (index > 0 && reel(index).begin > tick) --index;
  return reel(index).stretch();
}

Clip Tape::clip(const World& now) const {
  Clip clip(*server_, *reel(0).world, now);
  clip.snapshot_rate_ = options_.snapshot_rate;
  // Otherwise the room would write to them again, with no lock between it and the reader.
  for (World* world : {&clip.first_, &clip.last_}) {
    const History shared = std::exchange(world->history, {});
    world->history.copy_apart(shared);
  }
  for (std::size_t i = 0; i < used_; ++i) {
    if (reel(i).end > reel(i).begin) write_stretch(reel(i).stretch(), clip.log_);
  }
  return clip;
}

}  // namespace tandem::detail
