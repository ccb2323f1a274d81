#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <tandem/net/clock.hpp>
#include <tandem/room/client.hpp>

namespace tandem::detail::host {

struct RemoteOptions {
  /// http:// or https://; or udp:// for datagrams alone, with no WebSocket to fall back on.
  std::string url;
  bool datagrams = true;  ///< False keeps to the WebSocket.
  /// For https:// and udp://. The SHA-256 of the server's certificate, in hexadecimal; or a PEM
  /// file of the authorities to trust. With neither, the system's are trusted.
  std::string pin;
  std::string ca_file;
};

/// The room that a connection asks for.
struct RoomRequest {
  enum class Way : std::uint8_t {
    any_public,    ///< The oldest with a free seat, or another.
    create,        ///< A new private one, with a fresh code.
    join,          ///< The one with this code, which must be open.
    join_or_open,  ///< The one with this code, which is opened as a private one if need be.
    back,          ///< The one with this code, or else any public one.
  };

  Way way = Way::any_public;
  std::string code;     ///< As it was typed.
  bool placed = false;  ///< Another server has chosen this one, which need not choose again.
};

/// Keeps one Client connected to one server: it dials, moves to datagrams, falls back and
/// reconnects, to another of the network's servers if it must. If the first attempt fails, it makes
/// the client give up.
class Remote {
 public:
  /// May block while it looks up the host. Throws std::runtime_error, with one line that says why.
  Remote(const RemoteOptions& options, std::string_view game, const RoomRequest& room,
         Client& client);
  /// Lets the client's last words leave, without waiting for an answer.
  ~Remote();

  /// Does the I/O and the client's updates that are due. It never blocks.
  void poll();
  /// Only sends what the client has queued.
  void flush();
  Time next_due() const;
  /// Blocks until there is input. It alone may run while another thread uses the client.
  void wait(Duration at_most) const;

  /// "udp", "ws" or "none".
  std::string_view transport() const;
  /// Why the latest attempt to connect failed; or empty.
  std::string_view problem() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail::host
