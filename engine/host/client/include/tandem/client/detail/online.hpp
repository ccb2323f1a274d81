#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tandem/room/client.hpp>

namespace tandem {

struct JoinOptions;

namespace detail {

/// `tandem::Client`, without its types.
class Online {
 public:
  Online(const Online&) = delete;
  Online& operator=(const Online&) = delete;

 protected:
  Online(const GameInfo& game, const JoinOptions& join);
  ~Online();

  Client& core() const;
  const FrameData& poll_frame();
  void poll_for(Duration length);
  void hang_up();

  std::string sentence() const;
  std::string passage_url() const;
  std::string token_text() const;

  std::function<void(void*)> sample_input;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace detail
}  // namespace tandem
