#include <tandem/rig/bot_client.hpp>

#include <utility>

#include <tandem/rig/detail/brains.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

class RandomBrain final : public Brain {
 public:
  RandomBrain(const Layout& input, std::uint64_t seed) : input_(&input), random_(seed) {}

  void play(WorldSource& /*source*/, PlayerId /*me*/, CommandSink& /*commands*/,
            void* input) override {
    // Arrays and texts stay empty.
    const auto draw = [&](std::size_t i) {
      const Leaf& leaf = input_->leaves[i];
      leaf.store(input, leaf.element_leaves > 0 ? 0 : random_.integer(leaf.min, leaf.max));
      return 0;
    };
    walk(input_->leaves, 0, input_->leaves.size(), draw, [](std::size_t) {});
  }

 private:
  const Layout* input_;
  Random random_;
};

class ClientWorld final : public WorldSource {
 public:
  explicit ClientWorld(Client& client) : client_(&client) {}
  const World& world() override { return client_->world(); }

 private:
  Client* client_;
};

}  // namespace

std::unique_ptr<Brain> make_random_brain(const GameInfo& game, std::uint64_t seed) {
  return std::make_unique<RandomBrain>(*game.input, seed);
}

std::unique_ptr<Brain> make_bot_brain(const ServerInfo& server, std::uint64_t seed) {
  return server.has_bot ? server.make_brain(seed) : make_random_brain(*server.game, seed);
}

void play_as(Client& client, Brain& brain, void* input, CommandSink& commands) {
  ClientWorld source{client};
  brain.play(source, client.stats().player, commands, input);
}

BotClient::BotClient(const ServerInfo& server, ClientOptions options, std::uint64_t seed, Time now)
    : brain_(make_bot_brain(server, seed)),
      client_(*server.game, played(std::move(options)), now) {}

ClientOptions BotClient::played(ClientOptions options) {
  options.sample_input = [this](void* input) { play_as(client_, *brain_, input, client_); };
  return options;
}

}  // namespace tandem::detail
