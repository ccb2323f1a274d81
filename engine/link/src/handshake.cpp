#include <tandem/link/detail/handshake.hpp>

#include <tandem/core/utf8.hpp>

namespace tandem::detail {
namespace {

/// Tells a hello from noise, in the 30 bits after the kind.
constexpr std::uint64_t hello_mark = 0x1354d1d5;

void write_secret(BitWriter& out, const ResumeToken& secret) {
  for (const std::uint64_t word : secret) out.word(word);
}

ResumeToken read_secret(BitReader& in) { return {in.word(), in.word()}; }

}  // namespace

void Hello::write(BitWriter& out) const {
  write_kind(out, PacketKind::hello);
  out.bits(hello_mark, 30);
  out.bits(version, 16);
  out.word(schema);
  out.bits(stamp, 32);
  out.text(utf8_prefix(name, max_name_bytes));
  out.text(utf8_prefix(login, max_login_bytes));
  out.flag(resume.has_value());
  if (resume) {
    write_secret(out, resume->token);
    out.flag(resume->take_over);
  }
  out.flag(session.has_value());
  if (session) write_secret(out, *session);
  out.flag(ticket.has_value());
  if (ticket) write_secret(out, *ticket);
}

Hello Hello::read(BitReader& in) {
  if (in.bits(30) != hello_mark) in.fail();
  Hello hello{.version = static_cast<std::uint16_t>(in.bits(16))};
  if (hello.version != protocol_version) return hello;
  hello.schema = in.word();
  hello.stamp = static_cast<std::uint32_t>(in.bits(32));
  hello.name = in.text(max_name_bytes);
  hello.login = in.text(max_login_bytes);
  if (in.flag()) hello.resume = {read_secret(in), in.flag()};
  if (in.flag()) hello.session = read_secret(in);
  if (in.flag()) hello.ticket = read_secret(in);
  if (!in.finished()) in.fail();
  return hello;
}

void Welcome::write(BitWriter& out) const {
  write_kind(out, PacketKind::welcome);
  out.bits(player.number, 16);
  out.number(static_cast<std::uint64_t>(tick), 16);
  out.bits(tick_fraction, 8);
  out.bits(static_cast<std::uint64_t>(snapshot_rate), 8);
  out.word(seed);
  out.bits(stamp, 32);
  write_secret(out, token);
  write_secret(out, session);
  out.text(utf8_prefix(room_code, max_code_bytes));
  out.flag(wants_reports);
}

Welcome Welcome::read(BitReader& in) {
  // A double still holds a tick this large to a small fraction.
  constexpr std::uint64_t last_tick = std::uint64_t{1} << 40;
  Welcome welcome{.player = {static_cast<std::uint16_t>(in.bits(16))},
                  .tick = static_cast<Tick>(in.number_up_to(last_tick, 16)),
                  .tick_fraction = static_cast<std::uint8_t>(in.bits(8)),
                  .snapshot_rate = static_cast<int>(in.bits(8)),
                  .seed = in.word(),
                  .stamp = static_cast<std::uint32_t>(in.bits(32)),
                  .token = read_secret(in),
                  .session = read_secret(in),
                  .room_code = std::string{utf8_prefix(in.text(max_code_bytes), max_code_bytes)},
                  .wants_reports = in.flag()};
  if (!welcome.player || !in.finished()) in.fail();
  return welcome;
}

void Goodbye::write(BitWriter& out) const {
  write_kind(out, PacketKind::goodbye);
  out.bits(code, 6);
  out.text(utf8_prefix(text, max_text_bytes));
}

Goodbye Goodbye::read(BitReader& in) {
  Goodbye goodbye{.code = static_cast<std::uint8_t>(in.bits(6)),
                  .text = std::string{utf8_prefix(in.text(max_text_bytes), max_text_bytes)}};
  if (!in.finished()) in.fail();
  return goodbye;
}

}  // namespace tandem::detail
