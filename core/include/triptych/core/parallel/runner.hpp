// The life of a parallel query, of which a World has one at a time:
//
//   launch --> in flight, holding a scope open --> join: help, wait, gather, close the scope
//
// Its positions are cut into chunks, each with a command queue of its own, and the queues are
// gathered in chunk order. So the result does not depend on which thread ran which chunk, or on how
// many there were.
//
//   positions  |  chunk 0  |  chunk 1  |  chunk 2  |
//   queues        [a b]        []          [c]        ->  [a b c]
//
// A thread is a *worker* while it runs a chunk. The starting thread can be one too.
#pragma once

#include <cstddef>
#include <memory>

#include <triptych/core/commands/deferral.hpp>
#include <triptych/core/misuse.hpp>
#include <triptych/core/parallel/executor.hpp>
#include <triptych/core/parallel/job_barrier.hpp>
#include <triptych/core/world/options.hpp>

namespace triptych::detail {

class Job {
public:
    virtual ~Job() = default;
    virtual void run(std::size_t begin, std::size_t end) = 0;

    // Called on the starting thread before other threads take part, and again after.
    virtual void shareLoans() noexcept = 0;
};

struct Launch {
    Job* job;          // built in `roomForJob`; the runner calls its destructor
    const void* kind;  // equal for callbacks of one type
    std::size_t positions;
    bool runsSerially;  // run on the starting thread, before `launch` returns
};

class ParallelRunner {
public:
    ParallelRunner(Deferral& deferral, WorldOptions options);
    ~ParallelRunner();
    ParallelRunner(const ParallelRunner&) = delete;
    ParallelRunner& operator=(const ParallelRunner&) = delete;

    [[nodiscard]] TRIPTYCH_INLINE bool inFlight() const { return job_ != nullptr; }

    void* roomForJob(std::size_t size, std::size_t alignment);
    void launch(const Launch& launch, JobBarrier* barrier);  // with no barrier, it also joins
    FirstError join() noexcept;

    [[nodiscard]] TRIPTYCH_INLINE bool isWorker() const {
        return inFlight() && workerQueue() != nullptr;
    }

    // Ends the parallel query, if there is one and this thread is not working for it. May rethrow.
    TRIPTYCH_INLINE void joinUnlessWorker() {
        if (inFlight()) [[unlikely]]
            joinFlightUnlessWorker();
    }
    void requireOwnerThread(Operation operation);

    // The queue of the chunk that this thread is running for this World, or null.
    [[nodiscard]] CommandQueue* workerQueue() const;

    // For the World's destructor, which std::exit can reach even from a worker. Applies nothing.
    void stopForGood() noexcept;

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    struct Flight;

    void joinFlightUnlessWorker();
    FirstError gather() noexcept;

    Job* job_ = nullptr;
    Deferral& deferral_;
    WorldOptions options_;
    Arena jobRoom_;
    JobBarrier* barrier_ = nullptr;
    std::unique_ptr<Flight> flight_;  // made by the first parallel query, and used by all
};

}  // namespace triptych::detail
