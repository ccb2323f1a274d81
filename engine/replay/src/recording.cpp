#include <tandem/replay/detail/recording.hpp>

#include <algorithm>
#include <array>

#include <tandem/core/utf8.hpp>
#include <tandem/schema/detail/operations.hpp>

#include "codes.hpp"
#include "key_frame.hpp"

namespace tandem::detail {
namespace {

constexpr std::array<std::uint8_t, 8> mark{'T', 'a', 'n', 'd', 'e', 'm', 'R', 'p'};
constexpr std::size_t word_bytes = 4;
/// A kind and a length, and a checksum of those, so that a damaged length is not taken for a cut.
constexpr std::size_t block_head_bytes = 1 + (2 * word_bytes);

enum Block : std::uint8_t { head = 'H', key_frame = 'K', log = 'L', end = 'E' };

std::uint32_t checksum(Bytes bytes) {
  // FNV-1a.
  std::uint32_t sum = 0x811c9dc5;
  for (const std::uint8_t byte : bytes) sum = (sum ^ byte) * 0x01000193;
  return sum;
}

void add_word(Buffer& file, std::uint32_t word) {
  for (std::size_t i = 0; i < word_bytes; ++i) file.push_back((word >> (8 * i)) & 0xff);
}

std::uint32_t word_at(Bytes bytes, std::size_t at) {
  return static_cast<std::uint32_t>(BitReader{bytes.subspan(at, word_bytes)}.bits(32));
}

void add_block(Buffer& file, Block kind, Bytes payload) {
  file.push_back(kind);
  add_word(file, static_cast<std::uint32_t>(payload.size()));
  add_word(file, checksum(Bytes(file).last(1 + word_bytes)));
  file.insert(file.end(), payload.begin(), payload.end());
  add_word(file, checksum(payload));
}

}  // namespace

void write_head(const ServerInfo& server, int snapshot_rate, const World& world, const Label& label,
                Buffer& file) {
  BitWriter out;
  for (const std::string* text : {&label.game, &label.room, &label.note}) {
    out.text(utf8_prefix(*text, Label::max_text_bytes));
  }
  write_player(label.player, out);
  out.number(static_cast<std::uint64_t>(label.tick));
  out.number(static_cast<std::uint64_t>(snapshot_rate));
  for (const std::uint64_t word : {world.seed, world.secret.key()[0], world.secret.key()[1]})
    out.word(word);
  Description::write(server, out);
  BitWriter options;
  write_object(*server.options, world.options.data(), options);
  out.number(options.data().size());
  out.bytes(options.data());

  file.insert(file.end(), mark.begin(), mark.end());
  add_word(file, recording_version);
  add_block(file, Block::head, out.data());
}

void write_frame(const World& world, Buffer& file) {
  BitWriter out;
  write_key_frame(world, out);
  add_block(file, Block::key_frame, out.data());
}

void write_stretch(const Stretch& stretch, Buffer& file) {
  BitWriter out;
  out.bits(static_cast<std::uint64_t>(stretch.end - stretch.begin), 24);
  out.bits((stretch.bytes.size() * 8) - stretch.bits, 8);
  out.bytes(stretch.bytes);
  add_block(file, Block::log, out.data());
}

void write_end(Buffer& file) { add_block(file, Block::end, {}); }

Recording::Recording(Bytes file) {
  std::size_t at = mark.size() + word_bytes;
  if (file.size() < at || !std::ranges::equal(file.first(mark.size()), mark)) {
    problem_ = "it is not a Tandem recording";
    return;
  }
  if (const std::uint32_t version = word_at(file, mark.size()); version != recording_version) {
    problem_ = "its format is version " + std::to_string(version) +
               ", and this program reads only " + std::to_string(recording_version);
    return;
  }
  const auto damaged = [&](const char* how) {
    problem_ = "it is damaged: the block at byte " + std::to_string(at) + how;
  };
  while (file.size() - at >= block_head_bytes) {
    const Bytes rest = file.subspan(at);
    if (checksum(rest.first(1 + word_bytes)) != word_at(rest, 1 + word_bytes)) {
      damaged(" has a broken heading");
      return;
    }
    const std::uint32_t size = word_at(rest, 1);
    if (std::uint64_t{size} + word_bytes > rest.size() - block_head_bytes) break;
    const Bytes payload = rest.subspan(block_head_bytes, size);
    const bool intact = checksum(payload) == word_at(rest, block_head_bytes + size);
    if (!intact || !read_block(rest[0], payload)) {
      damaged(intact ? " is malformed or out of place" : " fails its checksum");
      return;
    }
    at += block_head_bytes + size + word_bytes;
  }
  if (frames_.empty()) problem_ = "it ends before its first key frame";
}

bool Recording::read_block(std::uint8_t kind, Bytes payload) {
  BitReader in{payload};
  if (!truncated_ || has_head_ == (kind == Block::head)) return false;
  if (kind == Block::head) return has_head_ = read_head(in);
  if (kind == Block::key_frame) {
    const auto tick = static_cast<Tick>(in.number_up_to(greatest_tick, 16));
    if (!frames_.empty() && tick != last_tick()) return false;
    frames_.push_back({tick, payload});
    return in.ok();
  }
  if (frames_.empty()) return false;
  if (kind == Block::end) return !(truncated_ = false);

  const auto ticks = static_cast<Tick>(in.bits(24));
  const auto padding = static_cast<std::size_t>(in.bits(8));
  if (kind != Block::log || !in.ok() || ticks == 0 || ticks > Stretch::most_ticks ||
      padding > std::min<std::size_t>(7, in.remaining())) {
    return false;
  }
  log_.push_back({last_tick(), last_tick() + ticks, payload.subspan(4), in.remaining() - padding});
  return true;
}

bool Recording::read_head(BitReader& in) {
  for (std::string* text : {&label_.game, &label_.room, &label_.note}) {
    *text = utf8_prefix(in.text(Label::max_text_bytes), Label::max_text_bytes);
  }
  label_.player = read_player(in);
  label_.tick = static_cast<Tick>(in.number_up_to(greatest_tick));
  snapshot_rate_ = static_cast<int>(in.number_up_to(1000));
  seed_ = in.word();
  secret_ = {in.word(), in.word()};
  description_.read(in);
  in.bytes(read_count(in), options_bytes_);
  return in.finished() &&
         Settings{.tick_rate = description_.tick_rate()}.allows_snapshot_rate(snapshot_rate_);
}

const Recording::KeyFrame& Recording::key_frame_for(Tick tick) const {
  const auto after = std::ranges::upper_bound(frames_, tick, {}, &KeyFrame::tick);
  return after == frames_.begin() ? frames_.front() : *(after - 1);
}

const Stretch& Recording::stretch_after(Tick tick) const {
  return *std::ranges::upper_bound(log_, tick, {}, &Stretch::end);
}

std::optional<World> Recording::show(const KeyFrame& frame) const {
  World world{description_.tables()};
  BitReader in{frame.bytes};
  read_key_frame(in, world, nullptr);
  return in.ok() ? std::optional(std::move(world)) : std::nullopt;
}

std::optional<World> Recording::load(const KeyFrame& frame, const ServerInfo& server) const {
  World world{server.tables};
  world.seed = seed_;
  world.secret = KeyedRandom{secret_};
  world.options = server.options->initial;
  BitReader options{options_bytes_};
  read_object(*server.options, options, world.options.data());
  BitReader in{frame.bytes};
  read_key_frame(in, world, &server.game->settings);
  return in.ok() && options.ok() ? std::optional(std::move(world)) : std::nullopt;
}

}  // namespace tandem::detail
