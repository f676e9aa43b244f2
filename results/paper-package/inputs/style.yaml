tables: [table3, table4, table5, published, comparisons, wilcoxon, audit, levers]
figures: [successes, success_by_budget]
