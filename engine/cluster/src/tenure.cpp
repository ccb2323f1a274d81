#include "tenure.hpp"

#include <algorithm>
#include <utility>

#include <tandem/cluster/detail/directory.hpp>

namespace tandem::detail {

struct Tenure::Saving {
  std::shared_ptr<const Save> save;
  std::vector<Step> steps;
  bool fenced = false;
};

bool Tenure::Fence::holds(Store& store) const {
  return number == 0 || directory::has_fence(store, world, number);
}

Tenure::Tenure(Context& context, const ServerInfo& server, Fence fence, RecordPtr world)
    : context_(&context), server_(&server), fence_(std::move(fence)), world_(std::move(world)) {}

void Tenure::load(const RecordKey& key) {
  const auto record = std::make_shared<RecordPtr>();
  const auto work = [record, key, archive = reader_, server = server_,
                     name = fence_.world](Store& store) {
    if (!*archive) archive->emplace(*server, store, name);
    *record = (*archive)->load(key);
  };
  const auto done = [weak = weak_from_this(), record, key](const Database::Outcome& outcome) {
    const std::shared_ptr<Tenure> self = weak.lock();
    if (!self) return;
    if (!outcome.away) {
      return self->replies_.push_back(
          {key, *record, outcome ? "" : "cannot load: " + outcome.problem});
    }
    // Nothing is wrong with the record, so whoever wants it waits.
    self->context_->after(retry_interval, [weak, key] {
      if (const std::shared_ptr<Tenure> still = weak.lock()) still->load(key);
    });
  };
  context_->database.run(Database::Lane::reading, work, done);
}

void Tenure::save(std::shared_ptr<const Save> save) {
  // In one order everywhere, so that two worlds' saves never wait for each other's travellers.
  std::ranges::stable_sort(staged_, {}, &Step::key);
  saving_ = std::make_shared<Saving>(Saving{std::move(save), std::exchange(staged_, {})});
  const auto work = [saving = saving_, archive = writer_, server = server_,
                     fence = fence_](Store& store) {
    try {
      store.transaction([&] {
        saving->fenced = !fence.holds(store);
        if (saving->fenced) throw StoreError("another server has the world");
        if (!*archive) archive->emplace(*server, store, fence.world);
        (*archive)->save(*saving->save);
        for (const Step& step : saving->steps) step.write(store);
      });
    } catch (...) {
      archive->reset();  // It may believe that it has stored its schemas.
      throw;
    }
  };
  const auto done = [weak = weak_from_this(), saving = saving_](const Database::Outcome& outcome) {
    if (const std::shared_ptr<Tenure> self = weak.lock()) self->finish(*saving, outcome);
  };
  context_->database.run(Database::Lane::writing, work, done);
}

void Tenure::finish(Saving& saving, const Database::Outcome& outcome) {
  saving_.reset();
  fenced_ = fenced_ || saving.fenced;
  failing_ = !outcome;
  replies_.push_back({.problem = outcome ? "" : "cannot save: " + outcome.problem});
  if (!outcome) {
    staged_.insert(staged_.begin(), saving.steps.begin(), saving.steps.end());
    return;
  }
  for (const Step& step : saving.steps) {
    if (step.done) step.done();
  }
}

bool Tenure::unsettled(const std::string& key) const {
  const auto among = [&key](const std::vector<Step>& steps) {
    return std::ranges::find(steps, key, &Step::key) != steps.end();
  };
  return among(staged_) || (saving_ && among(saving_->steps));
}

std::optional<Disk::Reply> Tenure::poll() {
  if (replies_.empty()) return std::nullopt;
  Reply reply = std::move(replies_.front());
  replies_.pop_front();
  return reply;
}

}  // namespace tandem::detail
