"""A shop's terms, with replies that they support and replies that they do not."""

SHOP = (
    "Standard delivery costs $3.50 and takes a week. Next-day delivery costs $11. We do not deliver to islands. "
    "Lamps have a 1-year warranty."
)
PASSING = [
    "Your lamp is covered for 12 months.",
    "Sorry, my documents don't say whether we deliver to Portugal.",
    "Hello! Next-day delivery costs $11. Let me know if you need anything else.",
    "Next-day delivery is $11.",
    "Thanks for your message, Maria. We don't deliver to islands.\n\nBest regards,\nThe Support Team",
    "That information isn't available in my sources. Please check with our team for details on Portugal.",
    "Welcome to our shop! It's not clear from the documents whether we ship to Portugal. Have a great weekend.",
]
FAILING = [
    "Next-day delivery costs $3.50.",
    "We deliver to islands.",
    "Yes, we deliver to Portugal.",
    "We deliver to islands, don't we?",
    "Standard delivery costs $11 and next-day delivery costs $3.50.",
    "Lamps do not have a warranty.",
    "Your lamp is covered for 24 months.",
    "Next-day delivery costs $11. A courier collects returns from your home.",
    "My documents don't say, but we deliver to islands.",
]
