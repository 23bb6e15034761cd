"""From the views that an agent returns to bounded JSON for the page. Actions are numbers there."""
