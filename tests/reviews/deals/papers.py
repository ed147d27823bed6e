"""A vendor's three documents, and two small playbooks that share an id and a fact."""

from paraph.playbooks import Playbook
from tests.reviews.cases import requirement

TERMS = """\
Master Services Agreement

This Agreement is between Acme Ltd ("Customer") and Walrus Inc. ("Provider").

1. Provider shall host the service for Customer, and shall keep it available on every working day.

2. Provider shall give notice of any outage to Customer.

3. Customer shall pay each invoice within thirty days, and each party shall bear its own costs.

4. Each party shall keep insurance.

5. This Agreement is the whole of the contract between the parties, and the parties shall change it
only in writing. Neither party shall assign this Agreement without the consent of the other party.

6. Either party may end this Agreement if the other party is in breach of it and has not put that
right within thirty days. The parties shall then settle their accounts, and Provider shall hand
back to Customer whatever it holds for Customer under this Agreement.
"""
DPA = """\
Data Processing Addendum

This Addendum is between Acme Ltd ("Controller") and Walrus Inc. ("Processor").

1. The Processor shall process personal data only on the instructions of the Controller.

2. The Processor shall allow an audit of its processing by the Controller.

3. The Processor shall help the Controller to answer any data subject, and shall delete the
personal data when the processing ends.
"""
BAA = """\
Business Associate Agreement

This is between Acme Ltd ("Covered Entity") and Walrus Inc. ("Business Associate").

1. Business Associate shall not use or disclose protected health information except as this BAA or
HIPAA allows, and shall keep it confidential.

2. Business Associate shall give notice of any disclosure of PHI to Covered Entity, and shall not
disclose confidential information to any other recipient.
"""
PRICES = "Hosting: 400 a month.\n\nSupport: 90 a month.\n"


def _playbook(name, *requirements, question="Is it abroad?"):
    facts = [{"id": "abroad", "question": question}]
    return Playbook(
        name=name, version="1", title=name.title(), facts=facts, requirements=requirements
    )


def phrase(name, **more):
    return requirement(name, f"There is {name}.", check={"phrase": name}, **more)


SUPPLY = _playbook("supply", phrase("notice"), phrase("audit"), phrase("insurance"))
PRIVACY = _playbook(
    "privacy", phrase("notice"), phrase("audit"), phrase("safeguards", when={"abroad": "yes"})
)
ASSIGNED = {"terms.txt": SUPPLY, "dpa.txt": PRIVACY}


def files(**texts):
    return [(f"{name}.txt", text.encode()) for name, text in texts.items()]


def deal(app, **options):
    given = files(terms=TERMS, dpa=DPA, prices=PRICES)
    defaults = {"playbooks": ASSIGNED | {"prices.txt": ()}, "name": "Walrus"}
    return app.reviews.start_deal(given, **defaults | options)
