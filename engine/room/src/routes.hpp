#pragma once

#include <array>

#include <tandem/core/time.hpp>
#include <tandem/link/transport.hpp>

namespace tandem::detail {

/// A client's transports, as one. It sends on datagrams once the room has welcomed it there, and
/// otherwise on the stream.
class Routes final : public Transport {
 public:
  void send(Bytes datagram) override;
  bool congested() const override;

  void attach(Transport& transport);
  void detach(Transport& transport);
  bool has(const Transport& transport) const { return route_of(transport).transport == &transport; }
  bool has_stream() const { return routes_[stream].transport != nullptr; }
  /// Null while none is known to lead to the session.
  Transport* current() const;
  /// What arrives on it belongs to the session, even if the client has since fallen back from it.
  bool was_welcomed(const Transport& transport) const { return route_of(transport).was_welcomed; }
  bool greets_stream() const { return has_stream() && !routes_[stream].welcomed; }
  bool has_ungreeted() const;
  /// Detaches one and gives it; or null.
  Transport* take_any();

  /// The room has answered a hello on it. `alone`: nothing else has been getting through.
  void welcome(const Transport& transport, bool alone);
  /// The session that they led to is over.
  void forget_welcomes();
  /// Nothing gets through: tries the stream, if it was on datagrams.
  void fall_back(Time now);

  /// A transport on which a hello is due, or null. `urgent` greets even those that were welcomed.
  Transport* next_to_greet(Time now, bool urgent);

 private:
  struct Route {
    Transport* transport = nullptr;
    bool welcomed = false;
    bool was_welcomed = false;
    Time next_hello = Time::min();
  };
  enum Kind { datagrams, stream };

  const Route& route_of(const Transport& of) const { return routes_[of.is_stream() ? 1 : 0]; }
  Route& route_of(const Transport& of) { return routes_[of.is_stream() ? 1 : 0]; }

  std::array<Route, 2> routes_;
  Time fell_back_{};
  Duration distrust_{};  ///< How long datagrams then had to wait for their next chance.
};

}  // namespace tandem::detail
