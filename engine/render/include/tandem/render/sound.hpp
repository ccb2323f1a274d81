#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <tandem/core/time.hpp>
#include <tandem/core/vec.hpp>

namespace tandem {

namespace detail {
class Camera;
class Platform;
class Stage;
}  // namespace detail

enum class Wave : std::uint8_t { sine, triangle, square, saw };

/// A recipe for a short sound: a gliding tone, mixed with noise, that dies away.
struct Sound {
  Wave wave = Wave::sine;
  double pitch = 440;    ///< In hertz.
  double glide = 1;      ///< The pitch at the end, as a multiple of the first.
  double seconds = 0.2;  ///< At most 2.
  double volume = 0.5;
  double noise = 0;          ///< Its share of the mix, from 0 to 1.
  double brightness = 6000;  ///< The low-pass cutoff in hertz. It glides with the pitch.
  int notes = 1;             ///< Struck one after another,
  double interval = 1;       ///< each at this multiple of the last one's pitch.
};

// clang-format off
namespace sounds {
inline constexpr Sound shot{.wave = Wave::saw, .pitch = 1100, .glide = 0.16, .seconds = 0.17,
                            .volume = 0.25, .noise = 0.12, .brightness = 5000};
inline constexpr Sound hit{.wave = Wave::square, .pitch = 210, .glide = 0.3, .seconds = 0.16,
                           .volume = 0.5, .noise = 0.5, .brightness = 3600};
inline constexpr Sound explosion{.pitch = 120, .glide = 0.14, .seconds = 0.95,
                                 .volume = 0.9, .noise = 0.7, .brightness = 1700};
inline constexpr Sound chime{.wave = Wave::triangle, .pitch = 784, .seconds = 0.5,
                             .volume = 0.35, .notes = 2, .interval = 1.5};
inline constexpr Sound fanfare{.wave = Wave::square, .pitch = 392, .seconds = 0.9,
                               .volume = 0.25, .brightness = 2400, .notes = 4, .interval = 1.26};
inline constexpr Sound click{.wave = Wave::triangle, .pitch = 1300, .glide = 0.6, .seconds = 0.04,
                             .volume = 0.3};
}  // namespace sounds
// clang-format on

/// Plays sounds, vibrates and speaks to screen readers. What exceeds a limit is left out.
class Speaker {
 public:
  static constexpr int max_sounds_per_frame = 6;
  static constexpr Duration max_vibration = 1s;
  static constexpr int max_announcements_per_frame = 4;
  static constexpr std::size_t max_announcement_bytes = 256;

  Speaker(detail::Platform& platform, const detail::Camera& camera)
      : platform_(&platform), camera_(&camera) {}

  void play(const Sound& sound);
  /// From a point of the world: panned, quieter off screen, and silent far away.
  void play(const Sound& sound, Vec at);

  /// Does nothing where the device cannot, or the player has switched it off. It never cuts a
  /// longer vibration short.
  void vibrate(Duration length);
  /// A line for a screen reader to say. It is not shown.
  void announce(std::string_view line);

 private:
  friend detail::Stage;

  void begin_frame() { played_ = announced_ = 0; }
  void play(const Sound& sound, double gain, double pan);

  detail::Platform* platform_;
  const detail::Camera* camera_;
  std::vector<float> samples_;
  int played_ = 0;
  int announced_ = 0;
};

}  // namespace tandem
