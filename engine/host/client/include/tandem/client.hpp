#pragma once

// A player's end of a game, for a loop and a renderer of your own. See docs/embedding.md.
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include <tandem/client/detail/online.hpp>
#include <tandem/frame/frame.hpp>

namespace tandem {

struct JoinOptions {
  /// Of the game's page, such as "http://127.0.0.1:8080/NAME/". With "?room=CODE" it joins that
  /// room, which is opened if need be, and with "?create" a new private one.
  std::string url;
  std::string name;
  std::string token;      ///< An earlier client's, to be the same player.
  std::string login;      ///< For a game with a login service.
  bool datagrams = true;  ///< False keeps to the WebSocket.
  /// For https://. The SHA-256 of the server's certificate, in hexadecimal; or a PEM file of the
  /// authorities to trust. With neither, the system's are trusted.
  std::string pin;
  std::string ca_file;
};

/// It connects, predicts and reconnects by itself. It has no thread: all that happens within
/// `frame` and `wait`, so call one of them at least once a tick, if you can.
template <class Game>
class Client : detail::Online, public Outbox<Game> {
 public:
  /// May block while it looks up the host. Throws std::runtime_error if an option is malformed or
  /// the host is unknown. Any later trouble shows in `status`.
  explicit Client(const JoinOptions& options)
      : Online(detail::game_info<Game>(), options), Outbox<Game>(core()) {}

  /// Its input from now on: the same at every sample, or whatever `choose` gives.
  void hold(const typename Game::Input& input) {
    play([input] { return input; });
  }
  void play(std::function<typename Game::Input()> choose) {
    sample_input = detail::sampler_of(std::move(choose));
  }

  /// What to draw now. It is valid until the next `frame` or `wait`, and empty until it is playing.
  Frame<Game> frame() { return Frame<Game>{poll_frame()}; }
  /// Sleeps for that long, but keeps up with the network.
  void wait(Duration length) { poll_for(length); }

  ClientStatus status() const { return core().status(); }
  /// Why it is closed.
  Ending ending() const { return core().ending(); }
  /// The same as a sentence for the player; or why it is reconnecting, if the server has said.
  std::string reason() const { return sentence(); }
  /// After `Ending::travelled`: the `url` for a client of the game that the portal leads to.
  std::string destination() const { return passage_url(); }

  /// Empty until it has a seat. In a persistent world it is the only key to a guest, so keep it.
  std::string token() const { return token_text(); }
  const ClientStats& stats() const { return core().stats(); }
  /// Makes its link that much worse, for trying a game out.
  void set_weather(const Weather& weather) { core().set_weather(weather); }

  /// Frees its seat at once, as its destructor does.
  void leave() { hang_up(); }
};

}  // namespace tandem
