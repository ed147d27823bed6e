# Model-written and model-labelled. None is taken from a real document.
governing-law:
  stating:
    - Irish law applies to this contract.
    - We have agreed that Ontario's laws decide what these terms mean.
    - The parties choose the law of Singapore.
    - This is a Texas contract, to be read under Texas law.
    - Any quarrel over this deal is settled by applying Dutch law.
    - 14.1 Law. Scots law regulates the parties' rights and duties.
    - No law other than that of New South Wales shall govern this Agreement.
    - THE INTERNAL LAWS OF OREGON CONTROL THIS ORDER.
    - The proper law of this deed is that of England and Wales.
    - Your subscription is subject to the laws of Sweden, wherever you live.
    - Questions of validity and performance will be answered under Delaware law, not the law of the place of delivery.
    - Save as clause 19.4 provides for the arbitration agreement, this Agreement and any non-contractual obligation connected with it shall take effect under the substantive law of Switzerland, disregarding any conflicts rule that would point elsewhere and excluding the Vienna sales convention.
  contradicting:
    - The parties make no choice of law.
    - This Agreement is not governed by the law of any particular state or country.
    - Which country's law applies to this contract is left open.
    - No governing law has been agreed.
    - 14.1 Law. The parties have deliberately refrained from selecting a legal system to regulate their rights and duties.
    - Nothing in these terms designates the law of any jurisdiction as controlling.
    - THIS ORDER NAMES NO GOVERNING LAW.
    - The applicable law remains undecided and will be for a court to determine if a dispute arises.
    - Each party declines to submit this Agreement to the laws of any named state.
    - Neither New York law nor any other law is chosen to govern this Agreement.
    - There isn't a choice of law in your subscription terms.
    - The governing law clause is deleted and is left without replacement.
    - Harlow and Pemba were unable to agree whose law should govern, and each reserves its position.
    - This deed is silent, by design, as to its proper law.
    - Any earlier selection of English law is revoked, and none takes its place.
    - The parties acknowledge that they have omitted to specify the state or country under whose laws this Agreement is to be construed, and that neither the place of signature nor the currency of payment shall be taken to imply such a choice.
  related:
    - Norvik Inc. is a corporation organized under the laws of the State of Nevada.
    - Each party shall comply with all laws that apply to its business.
    - The Goods must not be exported in breach of United States law.
    - '"Law" means any statute, regulation or binding order of a public authority.'
    - Meetings of the steering group are governed by the procedure in Schedule 4.
    - A Business Day is a day on which banks in London are not closed.
    - The Supplier will tell the Customer of any change in law that affects the Services.

liability-cap:
  stating:
    - The most we will ever owe you is what you paid us last year.
    - Damages stop at $250,000.
    - Neither side can recover lost profits from the other.
    - There is a ceiling of EUR 1 million on each party's liability.
    - A claim for breach is barred unless brought within eighteen months.
    - You cannot get more from us than twice the annual fee, whatever goes wrong.
    - Recovery against Tolland is confined to the price of the faulty goods.
    - VENDOR'S EXPOSURE UNDER THIS ORDER TOPS OUT AT FIFTY THOUSAND DOLLARS.
    - Each party answers for direct loss only.
    - 11.2 Maximum. Liability is capped at 150% of the Charges.
    - Under no circumstances will the Carrier have to pay over £10,000 for a breach.
    - Subject to clause 12.1, and taking all claims together whether in contract, tort or otherwise, the amount recoverable from either party in a Contract Year shall be no greater than the Charges invoiced in that year, even if a remedy fails of its essential purpose.
  contradicting:
    - There is no ceiling on what we may owe you.
    - Each party's liability for breach is unlimited.
    - Damages are uncapped.
    - Either side can recover all of its losses from the other, lost profits included, however large.
    - Nothing in this Agreement restricts the amount or kind of damages that a party may claim.
    - The Supplier's total liability shall not be limited to the fees paid or to any other sum.
    - VENDOR IS LIABLE WITHOUT LIMIT FOR ALL DIRECT, INDIRECT AND CONSEQUENTIAL DAMAGES.
    - 11.2 Limitation of Liability. None applies, and both parties are liable in full.
    - Tolland waives every limitation of liability and shall make good the whole of any loss.
    - No maximum applies to the aggregate liability of either party.
    - A claim for breach may be brought at any time, for any amount and for any kind of loss.
    - The parties have chosen not to cap their liability to one another.
    - Our liability to you is open-ended.
    - In no event shall either party's liability be subject to a cap or an exclusion.
    - The Carrier must pay for all the harm that its breach causes, regardless of amount and even where it exceeds the Charges.
    - Notwithstanding any term of an invoice or order form, the amount recoverable from either party, whether in contract, tort or otherwise, shall be free of any monetary limit and shall extend to special, incidental and consequential loss, whether or not it was foreseeable.
  related:
    - Brightwell is a limited liability company with its office in Denver.
    - '"Losses" means damages, costs, fines and expenses of any kind.'
    - The Customer's credit limit shall not exceed $40,000.
    - Each party shall take reasonable steps to mitigate its loss.
    - The plan includes unlimited users and storage.
    - Annual price increases are capped at three per cent.
    - The Supplier shall carry liability insurance with a limit of not less than $2,000,000.

uncapped-liability:
  stating:
    - Each party's liability is unlimited.
    - There is no ceiling on what the Supplier may owe for a data breach.
    - Section 9.2 does not apply to Excluded Claims.
    - Clause 14.1 is disapplied for Special Losses.
    - The General Cap is lifted for any Enhanced Claim.
    - Carved-Out Matters fall outside Sections 10(a) and 10(b).
    - Neither the Liability Cap nor the waiver in paragraph 7.3 restricts recovery for Reserved Liabilities.
    - Fraud and wilful default are paid for in full, whatever the cap says.
    - Nothing here limits liability for death or personal injury.
    - We answer to you without limit for any breach.
    - No maximum applies to the damages that either side can recover from the other.
    - EXCEPT FOR UNRESTRICTED CLAIMS, NEITHER PARTY'S LIABILITY WILL EXCEED THE FEES PAID.
    - Indemnity payments are uncapped.
    - Corvane's liability under this Agreement shall not be limited in amount.
    - 8.4 Exceptions. Sections 8.1 and 8.2 have no effect on a Critical Breach.
    - If you misuse our intellectual property, the dollar limit above won't protect you.
    - A party that leaks the other's secrets loses the benefit of clause 16.
    - The parties have agreed to leave their liability to each other open-ended.
    - The cap covers everything other than (a) unpaid fees and (b) gross negligence.
    - Notwithstanding clauses 17.2 and 17.3, Losses that arise from a Designated Event, as Schedule 1 defines it, shall be recoverable in their entirety and shall not count toward any financial limit, whether they are claimed in contract, in tort or under an indemnity.
  contradicting:
    - The cap applies to every claim, without exception.
    - Neither party's liability is unlimited in any respect.
    - Section 9.2 applies to all claims, Excluded Claims included.
    - No kind of breach falls outside the limit on liability.
    - Even fraud and wilful default are subject to the cap.
    - Indemnity payments are capped like everything else.
    - There are no carve-outs from clause 14.1.
    - The General Cap is not lifted for Enhanced Claims or for any others.
    - THE FOREGOING LIMITS COVER ALL LIABILITY WHATSOEVER, INCLUDING GROSS NEGLIGENCE AND BREACH OF CONFIDENCE.
    - Whatever the claim is about, the dollar limit above still protects us both.
    - 8.4 Exceptions. There are none, and Sections 8.1 and 8.2 bind in every case.
    - Nothing in this Agreement exposes a party to uncapped liability.
    - Each party waives any argument that some class of loss escapes the ceiling.
    - One maximum governs all liabilities, data breaches and infringement among them.
    - Corvane's liability stays within the limit regardless of the nature or gravity of its breach.
    - Losses of every description, including those arising from a Designated Event or payable under an indemnity, shall count toward and be confined by the financial limit in clause 17.2, and the exceptions that formerly appeared in clause 17.4 are deleted.
  related:
    - The Supplier's liability shall not exceed the fees paid in the previous year.
    - '"Excluded Services" means the services listed in Part B of Schedule 2.'
    - Section 4.2 does not apply to Trial Accounts.
    - Each party shall promptly report any fraud that it discovers.
    - The Customer may make an unlimited number of support calls.
    - The fees reflect the allocation of risk between the parties.
    - The indemnifying party may not settle a claim without consent.

liquidated-damages:
  stating:
    - Every day of late delivery costs the Supplier $500.
    - If you leave early, you owe us three months' charges.
    - A break fee of £20,000 is due on cancellation.
    - For each breach of clause 6, Dunmore will hand over EUR 15,000, with no need to prove loss.
    - The Customer can walk away only by paying half of what remains of the contract price.
    - Liquidated damages accrue at 0.5% of the order value per week.
    - Should the Buyer default, the deposit of $30,000 is forfeited as the agreed compensation.
    - On ending the subscription before its expiry, all fees for the unexpired months fall due at once as the price of release.
    - A MISSED MILESTONE CARRIES A FLAT CHARGE OF TEN THOUSAND DOLLARS.
    - The parties fix the harm from any unauthorised resale at $200 a unit, which the Reseller must pay.
    - 9.3 Buy-out. Ending this Agreement in its first year costs the Licensee $75,000.
    - The Tenant may not cancel without paying a sum equal to six instalments.
    - A contractual penalty of CHF 50,000 is payable for each violation.
    - The Contractor shall ... (d) pay the Owner the Daily Rate in Schedule 3 for each day by which completion is overdue.
    - We charge $350 if you close your account within 24 months.
    - Whoever backs out pays the other side five per cent of the price.
    - Because the loss from a failure to open on time would be hard to measure, the Operator shall pay $4,000 for each day of that failure, which the parties accept as a genuine pre-estimate and not a penalty, and which may be set off under Section 7.5.
    - Where the Client gives notice under clause 18.2, it shall within thirty days remit, in addition to accrued Charges, the amount shown in the table in Annex F against the month in which the Agreement ends, in consideration of its early release.
  contradicting:
    - If you leave early, you owe us nothing for doing so.
    - No break fee is due on cancellation.
    - Liquidated damages do not accrue under this Agreement.
    - The Customer can walk away free of charge.
    - Only loss that is actually proved may be recovered, never a preset sum.
    - Dunmore is under no obligation to pay any fixed amount for a breach.
    - The Supplier waives all early termination charges.
    - Either party may end this Agreement without penalty or fee.
    - THERE ARE NO EXIT FEES OR AGREED DAMAGES.
    - 9.3 Buy-out. Ending this Agreement costs the Licensee nothing.
    - Nothing in this contract fixes in advance what is payable for delay or any other default.
    - The Tenant need not pay a cancellation charge.
    - Contractual penalties are excluded, and damages are assessed in the ordinary way.
    - The Contractor is released from the daily sum for late completion, and the Owner must show its real loss.
    - Closing your account is free, whenever you do it.
    - Where the Client gives notice under clause 18.2, it shall be liable only for Services already performed, and the Provider shall have no entitlement to a termination payment, to the Charges for the unexpired term or to any other stipulated sum.
  related:
    - The Customer shall pay a fixed monthly fee of $3,000 for the Services.
    - Either party may terminate if the other goes into liquidation.
    - Termination does not affect fees that were earned beforehand.
    - Damages alone may be an inadequate remedy, and a party may seek an injunction.
    - The Supplier shall warn the Buyer of any likely delay.
    - A one-time set-up charge of £800 is due on signature.
    - The Importer is responsible for any penalty that customs authorities impose on it.

insurance:
  stating:
    - The Contractor has to stay insured, with the Owner named on the policy.
    - You must carry $1 million of liability cover that protects us too.
    - Product liability cover is to be kept in force by Mervale for the Buyer's benefit.
    - The Carrier shall not let its cargo insurance, which protects the Shipper, lapse.
    - Each side insures itself and the other against third-party claims.
    - No work may be done unless the Installer holds a policy that covers the Client.
    - 13 Cover. Professional indemnity insurance of £2m is required of the Consultant throughout.
    - VENDOR WILL ADD CUSTOMER TO ITS CYBER POLICY AND KEEP PAYING THE PREMIUMS.
    - We will have your goods insured at full value while we hold them.
    - The Lessee shall ... (e) insure the Equipment with the Lessor as loss payee.
    - It falls to the Organiser to buy and renew public liability cover for the Venue's protection.
    - During the Term and for three years afterwards the Manufacturer shall at its own expense keep, with carriers rated A- or better, the policies listed in Exhibit D, each endorsed in the Distributor's favor and not cancelable on less than thirty days' notice.
  contradicting:
    - The Contractor does not have to be insured.
    - You need not carry any liability cover.
    - Mervale is under no obligation to keep insurance for the Buyer's benefit.
    - The Carrier is free to let its cargo insurance lapse.
    - Whether to buy insurance is for each side alone to decide.
    - Nothing in this Agreement requires either party to maintain a policy or to name the other as an additional insured.
    - 13 Cover. Professional indemnity insurance is optional for the Consultant.
    - CUSTOMER WAIVES ALL INSURANCE REQUIREMENTS.
    - We will not insure your goods while we hold them.
    - The Lessee is released from its duty to insure the Equipment.
    - There is no insurance requirement under this contract.
    - The Installer may work uninsured.
    - The Organiser may cancel its cover at any time, at its sole discretion, and leave it unreplaced.
    - Neither party undertakes to hold insurance of any kind.
    - The Supplier disclaims any duty to procure coverage for the Customer.
    - The Manufacturer may, but shall not be obliged to, obtain the policies listed in Exhibit D, and any that it does obtain shall be for its sole benefit and may be reduced or canceled without reference to the Distributor.
  related:
    - The Customer is an insurance broker licensed in Ohio.
    - Prices do not include freight, insurance or duty.
    - The Supplier shall maintain the Equipment in good working order.
    - A party may show this Agreement to its insurers in confidence.
    - '"Policy" means the Customer''s acceptable use policy.'
    - Support coverage runs from 8 am to 6 pm on weekdays.
    - The Consultant is not eligible for the Company's employee health insurance plan.

assignment-restricted:
  stating:
    - You need our permission to hand this contract to someone else.
    - Ask first, and get a written yes, before transferring this Agreement.
    - Any assignment takes the signature of both parties.
    - Kestrel may assign this Agreement, provided it tells the Buyer beforehand.
    - This contract can't be passed on unless the other side agrees.
    - An assignment made without approval is void.
    - 20.1 Transfer. The Licensor's blessing is a condition of any transfer of this Agreement.
    - THIRTY DAYS' NOTICE MUST PRECEDE ANY ASSIGNMENT.
    - Only with the Client's agreement may the Agency put another firm in its place under this contract.
    - The Reseller shall not ... (c) assign its rights hereunder except as the Vendor allows in writing.
    - Each party has a veto over the other's assignment of this Agreement.
    - Save for a transfer to an Affiliate of which prompt written notice is given, no right or obligation under this Agreement shall be assigned, novated, charged or held on trust until the other party has consented, which it shall not unreasonably delay in doing.
  contradicting:
    - You don't need our permission to hand this contract to someone else, and you needn't tell us.
    - Either party may assign this Agreement without consent or notice.
    - This Agreement is freely assignable.
    - Kestrel may assign this Agreement to anyone at its sole discretion, unannounced.
    - An assignment is valid whether or not the other party has approved it or been told.
    - No consent or notification is required for a transfer of this contract.
    - 20.1 Transfer. Each party is at liberty to transfer its rights and duties as it pleases.
    - EACH PARTY WAIVES ANY RIGHT TO APPROVE OR BE NOTIFIED OF AN ASSIGNMENT.
    - Nothing restricts either side from assigning this Agreement.
    - The Agency is under no obligation to consult or inform the Client before assigning.
    - There are no conditions on assignment.
    - Neither party needs the other's prior written consent to assign, nor must it give notice.
    - This contract can be passed on regardless of what the other side thinks or knows.
    - The Reseller's right to assign is unrestricted.
    - The requirement of consent to assignment is abolished, and so is that of notice.
    - Any right or obligation under this Agreement may be assigned, novated, charged or held on trust by either party at any time and in favour of any person, without reference to the other party, whose approval shall be unnecessary.
  related:
    - This Agreement binds the parties' successors and assigns.
    - The Supplier will assign a project manager to the account.
    - The Customer shall pay by wire transfer.
    - Neither party may issue a press release without the other's consent.
    - A party is insolvent if it makes a general assignment for the benefit of creditors.
    - The Developer assigns the copyright in the Deliverables to the Client.
    - Any consent under this Agreement may be given by email.

change-of-control:
  stating:
    - If someone buys you, we can end this contract.
    - Tell us within ten days if your company gets a new owner.
    - A merger of the Distributor needs the Supplier's approval.
    - A takeover of either side lets the other walk away.
    - Alder shall not sell its business without Fenwick's consent.
    - The Licensor must be notified when a majority of the Licensee's shares changes hands.
    - 15.4 New Ownership. The Customer may cancel once the Provider is acquired by a rival.
    - A CHANGE IN CONTROL COUNTS AS AN ASSIGNMENT AND REQUIRES CONSENT.
    - No sale of the Franchisee may close until the Franchisor has agreed to it.
    - The Bank may terminate if ... (f) the Agent ceases to be controlled by its present parent.
    - Being absorbed into another company gives the other party grounds to terminate.
    - If any person or group acquires, directly or indirectly, more than half of the voting securities of a party, that party shall so inform the other within five Business Days, and the other may within ninety days thereafter end this Agreement without liability.
  contradicting:
    - If someone buys you, we cannot end this contract for that reason, and you needn't tell us.
    - A merger of the Distributor needs no approval from, or notice to, the Supplier.
    - A takeover of either side has no effect on this Agreement.
    - Alder is free to sell its business without consulting or informing Fenwick.
    - The Licensor waives any right to object, to be notified or to terminate when the Licensee's shares change hands.
    - 15.4 New Ownership. The Customer remains bound, and has no say, whoever acquires the Provider.
    - A CHANGE IN CONTROL IS NOT AN ASSIGNMENT AND REQUIRES NEITHER CONSENT NOR NOTICE.
    - Either party may merge or be acquired at its sole discretion, with no consequence under this contract.
    - Nothing here gives a party any right on the other's change of control.
    - Who owns your company is your own affair and changes nothing between us.
    - The Franchisee is under no obligation to report a sale of itself or to seek approval for it.
    - This Agreement continues regardless of any change in ownership, which may take place unannounced.
    - There are no restrictions on a merger or sale of either party.
    - Neither party may terminate because the other undergoes a change of control.
    - The Bank's rights to approve, and to terminate for, a takeover of the Agent have lapsed.
    - The acquisition by any person or group of all or any of the voting securities or assets of a party shall not constitute a default, call for any notification or consent, or entitle the other party to end or vary this Agreement.
  related:
    - '"Control" means the power to direct the management of an entity.'
    - Changes to the Services follow the change control procedure in Schedule 6.
    - Neither party is liable for events beyond its control.
    - This Agreement merges and replaces all earlier discussions.
    - The Supplier shall give notice of any change of address.
    - The Company is a wholly owned subsidiary of Larch Holdings plc.
    - The Licensee must not merge the Software with other programs.

ip-assignment:
  stating:
    - Whatever you invent on this job is ours.
    - The Client owns the code that the Developer writes for it.
    - Copyright in the Agency's designs passes to the Brand on payment.
    - Everything the Writer produces is a work made for hire for the Publisher.
    - Improvements devised by the Licensee belong to the Licensor.
    - Quillon keeps no rights in what it creates, all of which go to the Sponsor.
    - 7.1 Results. Patents arising from the Lab's work vest in the Company.
    - CONSULTANT SIGNS OVER ALL ITS INVENTIONS TO CUSTOMER.
    - Once we have made your logo, the rights in it become yours.
    - The Engineer shall ... (b) convey to the Owner the intellectual property in every drawing it prepares.
    - No one but the Buyer shall hold title to the designs that the Maker develops under this order.
    - To the extent that any Foreground IP does not vest in the Authority on its creation, the Supplier, by way of present assignment of future rights and with full title guarantee, transfers it to the Authority and shall sign whatever is needed to perfect that transfer.
  contradicting:
    - Whatever you invent on this job stays yours.
    - The Developer, and not the Client, owns the code that the Developer writes.
    - Copyright in the Agency's designs never passes to the Brand.
    - Nothing the Writer produces is a work made for hire, and the Writer keeps the copyright.
    - Improvements devised by the Licensee belong to the Licensee.
    - Quillon retains all rights in what it creates for the Sponsor.
    - 7.1 Results. Each party owns the patents that arise from its own work.
    - CUSTOMER DISCLAIMS OWNERSHIP OF CONSULTANT'S INVENTIONS.
    - We go on owning the logo that we make, and you get only a licence.
    - The Engineer is under no obligation to assign any intellectual property to the Owner.
    - No intellectual property changes hands under this Agreement.
    - Title to the Deliverables remains with their creator regardless of payment.
    - The Buyer acquires no ownership of designs that the Maker develops.
    - There is no transfer of copyright, patents or know-how from either party to the other.
    - The Company waives any claim to the work product of the Contractor.
    - All Foreground IP generated by the Supplier shall vest in and remain with the Supplier, and nothing in this Agreement or any Statement of Work shall operate as an assignment of it, present or future, to the Authority.
  related:
    - '"Intellectual Property" means patents, copyright, trade marks and designs.'
    - Title to the Goods passes on delivery.
    - The Developer warrants that the Deliverables do not infringe anyone's rights.
    - Each party shall report any infringement of which it learns.
    - The Agency will deliver its work in editable files.
    - Neither party may assign this Agreement without consent.
    - Patent filing costs are shared equally.

non-compete:
  stating:
    - You must not set up a rival business for two years.
    - The Seller will stay out of the bakery trade in Kent until 2031.
    - Orrin agrees to keep away from the Canadian market.
    - The Consultant may not work for anyone who sells what the Company sells.
    - Developing battery technology is off limits to the Licensee during the Term.
    - The Dealer shall carry no line that could take the place of the Products.
    - While this contract lasts, we won't open a gym within five miles of yours.
    - THE FRANCHISEE IS BARRED FROM OWNING ANY SIMILAR RESTAURANT.
    - 10.2 Restraint. The Vendor gives up the right to offer payroll software in Europe.
    - Neither party shall go into the other's line of business.
    - The Agent shall refrain from ... (b) acting for a maker of like goods.
    - Sales by the Distributor outside the Territory are prohibited.
    - Only with Belmar's permission may the Partner launch a product that does the same job as Belmar's.
    - The Supplier undertakes to withdraw from the field of veterinary diagnostics and not to re-enter it.
    - Competition with the Company is forbidden to the Manager.
    - The Manufacturer shall confine its activities to Asia and leave all other regions to the Customer.
    - For the Restricted Period the Covenantor shall not, alone or through an Affiliate, carry on, finance or be interested in any undertaking that provides services substantially like the Business, except by holding under three per cent of a listed company.
    - In consideration of the payments under Article 4, Lumora covenants that until the fifth anniversary of Closing neither it nor its subsidiaries will research, make or commercialize any compound directed to the Target, anywhere in the world, other than under this Agreement.
  contradicting:
    - You may set up a rival business whenever you like.
    - The Seller is free to carry on any trade in any place.
    - Orrin need not keep away from any market.
    - The Consultant may work for anyone, the Company's competitors included.
    - No field or technology is off limits to the Licensee.
    - Nothing in this Agreement prevents either party from competing with the other.
    - This contract contains no covenant against competition.
    - THE FRANCHISEE IS RELEASED FROM EVERY RESTRAINT ON OWNING SIMILAR RESTAURANTS.
    - 10.2 No Restraint. The Vendor keeps the right to offer competing software anywhere.
    - Neither party is restricted from entering the other's line of business.
    - The Dealer can stock rival lines at its sole discretion.
    - Belmar waives any objection to the Partner's launching a product that competes with its own.
    - The Distributor may sell any goods inside or outside the Territory without restriction.
    - The Manager is under no obligation to refrain from competing.
    - The non-competition undertaking is void and binds nobody.
    - Each party acknowledges that the other may now or later research, make or commercialize products that compete directly with its own, and agrees that this Agreement shall not be construed to limit those activities in any territory or field.
  related:
    - The Supplier shall keep its prices competitive.
    - Each party shall comply with competition law.
    - '"Territory" means Spain and Portugal.'
    - The contract was awarded after a competitive tender.
    - The Distributor will report quarterly on rival products that it sees in the market.
    - The Consultant shall not disclose the Company's trade secrets.
    - A court of competent jurisdiction may sever an invalid term.

exclusivity:
  stating:
    - You will buy your coffee beans from us and nobody else.
    - Varga is the only distributor that the Maker will appoint in Chile.
    - The Customer shall not use another carrier.
    - All of the Mill's output goes to the Buyer.
    - The licence is exclusive.
    - No one but the Publisher may print the Work, not even the Author.
    - The Hospital will meet one hundred per cent of its need for gloves through the Vendor.
    - We promise not to supply this formula to any other retailer.
    - SPONSOR WILL BE THE ONE AND ONLY DRINKS BRAND AT THE EVENT.
    - 3.1 Appointment. The Agent alone has the right to market the Property.
    - Sourcing the Parts elsewhere is prohibited.
    - The Licensor shall grant these rights to no third party during the Term.
    - The Merchant must route every one of its card payments through Paylane.
    - The Company shall ... (a) engage the Firm as its sole recruiter.
    - The Artist records for the Label only.
    - Second suppliers are not allowed without Hexley's consent.
    - So long as the Distributor meets the targets in Schedule 2, the Principal shall neither appoint any other person to resell the Products in the Territory nor sell them there itself, and shall pass to the Distributor every enquiry that it receives from there.
    - Except during a Supply Failure as defined in Section 6.4, Purchaser and its Affiliates shall obtain their entire requirements of the Material from Producer and shall not make it or procure it from any other source, whatever price may be offered.
  contradicting:
    - You can buy your coffee beans from us or from anybody else.
    - Varga is one of any number of distributors that the Maker may appoint in Chile.
    - The Customer is free to use other carriers.
    - The Mill may sell its output to whomever it chooses.
    - The licence is non-exclusive.
    - Nothing in this Agreement gives either party exclusive rights.
    - The Hospital is under no obligation to buy only from the Vendor.
    - We reserve the right to supply this formula to other retailers.
    - SPONSOR HAS NO EXCLUSIVITY OF ANY KIND.
    - 3.1 Appointment. The Agent is not the sole agent, and the Owner may instruct others.
    - Sourcing the Parts elsewhere is permitted.
    - The Licensor may grant the same rights to third parties at its sole discretion.
    - The Merchant need not deal exclusively with Paylane.
    - The Label waives exclusivity, and the Artist may record for anyone.
    - Neither side is tied to the other, and both may make the same deal with others.
    - Purchaser and its Affiliates shall remain at liberty to make the Material themselves or to procure any part of their requirements from other sources, and Producer may likewise supply any other customer, in each case without notice or compensation.
  related:
    - The courts of Milan have exclusive jurisdiction.
    - Prices are exclusive of VAT.
    - Repair is the Buyer's sole and exclusive remedy for a defect.
    - The rights and remedies in this Agreement are cumulative and not exclusive.
    - The Customer is solely responsible for its passwords.
    - The Distributor shall place orders only in writing.
    - Each party's trade marks remain its exclusive property.

no-solicitation-of-employees:
  stating:
    - Don't poach our staff.
    - Neither side will offer a job to the other's people for a year.
    - The Agency's contractors are off limits to the Client's recruiters.
    - Tamsin Ltd agrees to refrain from luring away anyone on the Supplier's payroll.
    - You may hire one of our engineers only if we agree.
    - Recruiting the Provider's personnel is prohibited.
    - 16 Staff. No employee of one party may be taken on by the other during the Term.
    - CUSTOMER WILL NOT ENCOURAGE VENDOR'S WORKERS TO RESIGN.
    - The Buyer shall not ... (d) approach the Seller's managers about employment.
    - Each party is barred from headhunting the other's team.
    - Six months must pass after a consultant leaves us before you engage her.
    - Except through a general advertisement not aimed at them, neither party shall during the Term or for nine months afterwards induce, or help another to induce, any individual who worked on the Services to leave the other's employment or engagement.
  contradicting:
    - You are welcome to recruit our staff.
    - Either side may offer a job to the other's people at any time.
    - The Client is free to solicit and hire the Agency's contractors.
    - Tamsin Ltd need not refrain from approaching anyone on the Supplier's payroll.
    - You may hire our engineers whether or not we agree.
    - Recruiting the Provider's personnel is permitted.
    - 16 Staff. There is no restriction on soliciting or employing the other party's employees.
    - VENDOR WAIVES ANY OBJECTION TO CUSTOMER'S POACHING ITS WORKERS.
    - Nothing in this Agreement stops the Buyer from soliciting or hiring the Seller's managers.
    - Neither party is barred from headhunting the other's team.
    - The no-hire covenant has lapsed.
    - The Customer is released from its promise not to solicit the Supplier's employees.
    - No consent, fee or waiting period applies to recruiting one of our consultants.
    - Each party may compete openly for the other's talent.
    - The parties have not agreed to any non-solicitation of personnel.
    - Either party may, during the Term or afterwards and by direct approach or otherwise, invite any individual who worked on the Services to leave the other's employment, and may engage that individual without incurring any liability under this Agreement.
  related:
    - The Supplier's employees are not employees of the Customer.
    - The Agent shall solicit orders for the Products.
    - The Provider will hire enough qualified staff to perform the Services.
    - Each party pays its own employees' wages and taxes.
    - No employee of either party may solicit or accept a bribe.
    - The Client may ask for a contractor to be removed from the site.
    - The hire of the Equipment begins on delivery.

minimum-commitment:
  stating:
    - You have to take at least 200 cases a month.
    - The Customer commits to spend $1.2 million with us each year.
    - Quarterly orders must not fall below forty tonnes.
    - Ostrava will deliver no fewer than 5,000 valves per year.
    - The Buyer takes, or else pays for, 80 MWh a day.
    - A floor of 300 purchased seats applies in every billing period.
    - 5.2 Volume. Twelve containers a season is the least that the Importer may order.
    - DEALER MUST BUY TEN OR MORE MACHINES ANNUALLY.
    - The Publisher guarantees delivery of two million impressions each month.
    - The Distributor shall ... (b) purchase the Annual Quota in each Contract Year.
    - Five hundred hours of work are to be ordered by the Client every half year, come what may.
    - In each Contract Year the Purchaser shall place firm orders for not less than the Base Volume in Exhibit B, reduced pro rata for any period of Force Majeure, and shall within sixty days of the year's end pay for any quantity by which it fell short.
  contradicting:
    - You can take as few cases as you like, or none.
    - The Customer makes no commitment to spend any amount.
    - Quarterly orders may fall to zero without consequence.
    - Ostrava is under no obligation to deliver any set number of valves.
    - The Buyer pays only for what it chooses to take.
    - No floor applies to the number of seats purchased.
    - 5.2 Volume. How much to order, if anything, is at the Importer's sole discretion.
    - DEALER NEED NOT BUY A MINIMUM QUANTITY.
    - The Publisher disclaims any guarantee of a minimum number of impressions.
    - The Distributor is released from the Annual Quota.
    - Nothing in this framework obliges the Client to order any work.
    - There are no minimums.
    - The Seller waives the minimum purchase requirement for all periods.
    - The figure of 10,000 units a year is an estimate only, and the Buyer is free to order less.
    - Neither party promises the other any volume of business.
    - The Base Volume in Exhibit B is given for planning alone, and the Purchaser shall not be required to order that or any other quantity in a Contract Year, nor to make any payment on account of a shortfall.
  related:
    - The Buyer shall send a forecast at least thirty days before each quarter.
    - Goods must have a minimum shelf life of twelve months.
    - Orders are placed through the Supplier's portal.
    - The Supplier is committed to reducing its packaging.
    - Workers shall not be paid less than the minimum wage.
    - '"Unit" means one carton of twenty-four bottles.'
    - The Customer must report any shortage within five days of delivery.

audit-rights:
  stating:
    - We can come and check your books.
    - The Licensee must open its ledgers to the Licensor's accountants on request.
    - The factory may be inspected by the Buyer twice a year.
    - Renna is entitled to go through the Agent's sales records to verify commission.
    - The Supplier shall not refuse the Customer's auditors entry.
    - Nothing prevents the Franchisor from examining the Franchisee's accounts, and it may do so on a day's notice.
    - 12.3 Verification. Each side may look over the other's files on this project.
    - VENDOR SUBMITS TO ON-SITE REVIEW OF ITS RECORDS BY CUSTOMER.
    - You agree to let us walk through your warehouse and count the stock.
    - The Operator shall ... (g) give the Owner access to its books for examination.
    - The Author may send someone to see the Publisher's royalty accounts.
    - No more than once in twelve months, and on fifteen Business Days' notice, the Payee may have an independent firm examine such of the Payer's records as bear on sums due under Article 5, at the Payee's cost unless an underpayment above four per cent is found.
  contradicting:
    - We cannot come and check your books.
    - The Licensee need not open its ledgers to the Licensor or its accountants.
    - Inspection of the factory or its records by the Buyer is prohibited.
    - Renna waives any right to audit the Agent.
    - The Supplier may refuse the Customer's auditors entry for any reason.
    - Nothing in this Agreement entitles the Franchisor to examine the Franchisee's accounts or premises.
    - 12.3 Verification. Neither side may audit the other.
    - CUSTOMER HAS NO AUDIT RIGHTS.
    - Our records and sites are closed to you.
    - The Operator is under no obligation to give the Owner access to its books.
    - The Author must accept the Publisher's statements as final and forgoes any examination of the accounts.
    - Audits are not permitted.
    - The Provider's facilities and files are exempt from inspection by the Client.
    - There is no right to inspect books, records or premises under this contract.
    - The Investor's right of audit is withdrawn.
    - Neither the Payee nor any firm acting for it shall be entitled, whether on notice or otherwise, to enter the Payer's premises or to examine or copy its records, including those that bear on sums due under Article 5.
  related:
    - The Supplier shall keep its books in accordance with GAAP.
    - The Company's auditors are appointed by its own shareholders.
    - The Software writes an audit log of each sign-in.
    - The Buyer shall inspect the Goods within three days of receiving them.
    - '"Premises" means the building at 4 Wharf Road.'
    - Records need not be kept for more than seven years.
    - Smoking is not allowed on the Customer's premises.

renewal:
  stating:
    - The contract rolls over every January.
    - When the first year is up, another begins unless you cancel.
    - The Tenant can choose to add three more years.
    - After the Initial Term this Agreement carries on from month to month.
    - Your plan is evergreen and restarts on each anniversary.
    - This Agreement will not expire at the end of its term, but will run for a further one, unless notice is given.
    - 2.2 Extension. Wexcombe has an option to prolong the Term by 24 months.
    - SUBSCRIPTIONS AUTO-RENEW.
    - If nobody objects, a fresh term of equal length follows.
    - The term is extended by a year at a time without anyone having to act.
    - A letter from the Licensee is all it takes to secure a second term.
    - Provided that it is not then in material default, the Distributor may by notice given not later than ninety days before the Expiry Date continue this Agreement for up to two further periods of three years, on the same terms save for prices adjusted under clause 8.
  contradicting:
    - The contract does not roll over.
    - When the first year is up, the deal is over for good.
    - The Tenant has no option to add further years.
    - This Agreement lapses at the end of the Initial Term and cannot be extended.
    - Your plan runs once and then stops.
    - Renewal requires a new contract signed by both parties, and is never automatic.
    - 2.2 Extension. Wexcombe waives any right to prolong the Term.
    - SUBSCRIPTIONS WILL NOT AUTO-RENEW, AND NEITHER PARTY MAY ELECT TO RENEW THEM.
    - There is no renewal term.
    - Tacit renewal is excluded, as is any option to extend.
    - The licence is for a single, non-renewable period of two years.
    - Nothing in this Agreement entitles either party to a second term.
    - This Agreement expires automatically and finally on its third anniversary.
    - Neither silence nor one party's notice will extend the term.
    - The term ends on 30 June regardless of either party's wish to continue.
    - This Agreement shall cease on the Expiry Date without the need for notice, and no continued ordering, supply or payment after that date shall renew it for a successive period or give the Distributor any right to have it renewed.
  related:
    - The Supplier shall renew its permits before they expire.
    - The Term begins on the Effective Date.
    - The Licensor pays the renewal fees for its trade marks.
    - A delivery date is extended by the length of any force majeure.
    - The plant runs on renewable electricity.
    - Updates are installed automatically.
    - Expiry does not affect accrued rights.

termination-for-convenience:
  stating:
    - You can quit whenever you like by emailing us.
    - Either side may walk away on a month's notice, no reason needed.
    - This contract is terminable at will by written notice.
    - Sixty days' warning is all that Ferrow must give to end the Agreement.
    - The Client need not show cause to terminate, but must give notice.
    - Nothing prevents a party from ending this Agreement on ninety days' notice, with or without fault.
    - 17.1 Exit. The Authority may bring the contract to a close by notice if it simply wishes to.
    - WE MAY CANCEL ON NOTICE FOR ANY REASON OR NONE.
    - The engagement can be called off by either of us with two weeks' notice.
    - The Buyer may ... (c) end this Agreement by notice at its sole discretion.
    - If the Customer changes its mind, it may give notice and the Agreement ends thirty days later.
    - Without prejudice to its rights under clause 21, and although the Supplier is not in default, the Customer may at any time after the first anniversary terminate this Agreement in whole or part on not less than 120 days' notice, paying for work done to that date.
  contradicting:
    - You cannot quit just because you want to.
    - Neither side may walk away on notice without a reason.
    - This contract is terminable only for material breach.
    - Ferrow is locked in for the whole term, whatever notice it gives.
    - The Client must show cause in order to terminate.
    - Nothing in this Agreement allows a party to end it for convenience.
    - 17.1 Exit. The Authority waives any right to terminate without cause.
    - THIS AGREEMENT IS NON-CANCELABLE EXCEPT FOR DEFAULT.
    - Short of a breach, the engagement can be called off only if both of us agree.
    - Termination for convenience is prohibited.
    - A notice of termination given without good grounds has no effect.
    - There is no right to end this Agreement at will.
    - The parties are bound until the Expiry Date unless one of them defaults or becomes insolvent.
    - A change of mind does not entitle the Customer to cancel.
    - Both parties give up the freedom to terminate on notice alone.
    - The Customer acknowledges that the Charges were set in reliance on the full Term, and that it may terminate this Agreement solely on the grounds listed in clause 21 and in no other case, however long a period of notice it may offer.
  related:
    - Either party may terminate on notice if the other fails to cure a material breach.
    - Headings are for convenience only.
    - A notice of termination must be sent by courier.
    - On termination the Customer shall return the Equipment.
    - The Supplier may change its account manager at any time without giving a reason.
    - Clauses 9 and 12 survive termination for any reason.
    - The Provider shall not cause damage to the site.

_boilerplate:
  - MASTER SUPPLY AGREEMENT
  - Background
  - 1. Definitions and Interpretation
  - Schedule 2 - Prices
  - ARTICLE IX GENERAL PROVISIONS
  - Signed by the parties' authorised representatives.
  - This Agreement is made on 3 March between Aldous Tools Ltd and Merrin Retail plc.
  - The Supplier makes industrial pumps, and the Customer wishes to buy them.
  - The parties therefore agree as follows.
  - Words in the singular include the plural.
  - A reference to a statute includes its amendments.
  - The schedules form part of this Agreement.
  - If an Order conflicts with these terms, these terms prevail.
  - Invoices are payable within thirty days of receipt.
  - All amounts are in United States dollars.
  - The Customer shall not withhold an undisputed sum.
  - Each party bears its own income taxes.
  - Travel expenses are reimbursed at cost.
  - A disputed invoice must be queried within ten days.
  - Risk passes when the Goods are unloaded.
  - The Supplier shall pack the Goods so that they arrive undamaged.
  - Each shipment must be accompanied by a delivery note.
  - The Services will be performed with reasonable skill and care.
  - The Provider does not warrant that the Service will be free of errors.
  - ALL IMPLIED WARRANTIES OF MERCHANTABILITY ARE DISCLAIMED.
  - Each party has full power to enter into this Agreement.
  - No lawsuit is pending that would hinder performance.
  - The Customer shall give timely answers to the Supplier's questions.
  - Each party will name a contact for day-to-day matters.
  - The steering committee meets every quarter.
  - Planned maintenance takes place on Sunday nights.
  - We may improve the Service from time to time.
  - You are responsible for what your users upload.
  - You must not use the Service to send spam.
  - Support requests are answered within one business day.
  - The Supplier will train up to six of the Customer's staff.
  - Documentation is supplied in English.
  - Acceptance tests are described in Annex C.
  - Each party shall keep the other's Confidential Information secret.
  - Personal data is handled under the data processing addendum.
  - The Provider shall encrypt Customer Data in transit.
  - Neither party shall offer anything of value to a public official.
  - The Supplier shall not use forced labour.
  - Visitors must follow the site's safety rules.
  - The Manufacturer will manage any product recall.
  - The parties are independent contractors.
  - Nothing in this Agreement creates a partnership.
  - Neither party has authority to bind the other.
  - No third party may enforce this Agreement.
  - A delay in exercising a right is not a waiver of it.
  - An amendment is effective only if written and signed.
  - If a term is unenforceable, the rest remain in force.
  - This document is the whole agreement on its subject.
  - Neither party has relied on a statement that is not set out here.
  - This Agreement may be signed in counterparts.
  - Electronic signatures are as good as handwritten ones.
  - Notices go to the addresses on the first page.
  - A posted notice is treated as received two days later.
  - Senior managers shall first try to settle any dispute.
  - EACH PARTY WAIVES TRIAL BY JURY.
  - Each party pays its own costs of negotiating this Agreement.
  - No term is to be read against the party that drafted it.
  - The English text prevails over any translation.
  - A party affected by force majeure shall tell the other promptly.
  - The Supplier shall test its disaster recovery plan yearly.
  - Marketing materials must follow the brand guidelines.
  - Each party shall sign any further document reasonably needed.
  - Time is not of the essence.
  - The rest of this page is intentionally blank.
  - Page 7 of 22
