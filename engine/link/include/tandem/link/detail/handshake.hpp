#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <tandem/core/bits.hpp>
#include <tandem/core/ids.hpp>
#include <tandem/core/time.hpp>
#include <tandem/link/resume.hpp>

// The datagrams that open and close a connection.
namespace tandem::detail {

inline constexpr std::uint16_t protocol_version = 1;

/// The first two bits of every datagram.
enum class PacketKind : std::uint8_t { data, hello, welcome, goodbye };

inline void write_kind(BitWriter& out, PacketKind kind) {
  out.bits(static_cast<std::uint64_t>(kind), 2);
}
inline PacketKind read_kind(BitReader& in) { return static_cast<PacketKind>(in.bits(2)); }

/// A secret that names one client's session: its sequence numbers, baselines and reliable messages.
/// Any transport that shows it leads to that session.
using SessionKey = std::array<std::uint64_t, 2>;

/// Repeated on each of a client's transports until it is answered. Its mark and version, and all of
/// Goodbye, keep their form in every version of the protocol, so that any two ends can tell that
/// they differ.
struct Hello {
  static constexpr std::size_t max_name_bytes = 200;
  static constexpr std::size_t max_login_bytes = 880;

  std::uint16_t version = protocol_version;
  std::uint64_t schema = 0;
  std::uint32_t stamp = 0;  ///< The client's clock, which the answer echoes.
  std::string name;
  std::string login;
  std::optional<Resume> resume;
  std::optional<SessionKey> session;  ///< To go on with. If it is over, `resume` counts.
  std::optional<Ticket> ticket;

  void write(BitWriter& out) const;
  /// Of another version, it reads only that.
  static Hello read(BitReader& in);
};

struct Welcome {
  static constexpr std::size_t max_code_bytes = 32;

  PlayerId player;
  Tick tick = 0;                   ///< The last that the server ran,
  std::uint8_t tick_fraction = 0;  ///< and how far it is to the next, in 256ths.
  int snapshot_rate = 0;
  std::uint64_t seed = 0;
  std::uint32_t stamp = 0;
  ResumeToken token{};
  SessionKey session{};
  std::string room_code;
  bool wants_reports = false;  ///< Of the client's mistakes.

  void write(BitWriter& out) const;
  static Welcome read(BitReader& in);
};

struct Goodbye {
  static constexpr std::size_t max_text_bytes = 256;

  std::uint8_t code = 0;
  std::string text;

  void write(BitWriter& out) const;
  static Goodbye read(BitReader& in);
};

}  // namespace tandem::detail
