/** The Review button, and a review that is to start once the run has come to rest. */

import { textInAddress } from "../address.js";
import { find } from "../lib/dom.js";
import { isMoving } from "../selectors.js";
import { openReview } from "./reviewing.js";

/** @param {import("../types.js").App} app */
export function mountReviewButton(app) {
  const button = find("#review-button");
  button.addEventListener("click", () => openReview(app));
  if (textInAddress("review") === "1") app.set({ awaitsReview: true });

  app.onFrame((state) => {
    const { review, frame, awaitsReview, isAwaitingFrame, notices } = state;
    const progress = review?.is_under_way ? (review.content.progress ?? 0) : 0;
    button.style.setProperty("--progress", `${100 * progress}%`);

    if (!awaitsReview || isAwaitingFrame || isMoving(state) || frame.thinking) return;
    app.set({ awaitsReview: false });
    if (frame.branches[frame.branch].ticks === 0) return; // A crash at tick 0 leaves no move.
    // After a refusal, another game stands in for the one that the address names.
    if (!notices.some(({ id }) => id === "refusal")) openReview(app);
  });
}
