figures: [success_by_budget]
