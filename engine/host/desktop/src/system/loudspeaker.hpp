#pragma once

#include <cstdint>
#include <span>

#include <tandem/core/random.hpp>

#include "system/mixer.hpp"

namespace tandem::detail::desktop {

/// A Mixer on the system's sound output. Where there is none, it is silent.
class Loudspeaker {
 public:
  Loudspeaker();
  Loudspeaker(const Loudspeaker&) = delete;
  Loudspeaker& operator=(const Loudspeaker&) = delete;
  ~Loudspeaker();

  bool audible() const;
  void play(std::span<const float> samples, double gain, double pan);

 private:
  Mixer mixer_;
  Random random_;
  bool started_;
  std::uint32_t device_ = 0;
};

}  // namespace tandem::detail::desktop
