#include "server/cli/hub_reporter.hpp"

namespace stockade {

void HubReporter::update() {
    const HubStatus* status = env_.transport.hubStatus();
    if (status == nullptr || *status == reported_) return;
    reported_ = *status;
    if (status->registered) env_.log.info("registered", {{"invite", status->invite}, {"public", env_.settings.listed}});
    if (!status->problem.empty()) env_.log.warn("not registered", {{"cause", status->problem}});
    if (env_.settings.attached) parent_.hub(*status);
}

} // namespace stockade
