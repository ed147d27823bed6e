# Model-written and model-labelled. It is invented.
playbook: gdpr-dpa
readings:
  subject-and-duration: stated
  nature-and-purpose: stated
  data-types: stated
  data-subjects: stated
  controller-role: stated
  documented-instructions: stated
  transfers-on-instructions: stated
  notice-of-legal-requirement: absent
  staff-confidentiality: stated
  security-measures: stated
  subprocessor-authorisation: stated
  subprocessor-changes: short
  subprocessor-terms: stated
  subprocessor-liability: absent
  data-subject-requests: stated
  security-assistance: absent
  breach-notice: stated
  breach-assistance: stated
  impact-assessments: stated
  delete-or-return: short
  compliance-information: stated
  audits: stated
  unlawful-instructions: absent
text: |
  ROTAFERN DATA PROCESSING ADDENDUM

  COVER PAGE

  Provider: Rotafern Software OÜ, Kalda 41, Tallinn ("Rotafern", "we")
  Customer: The business named on the Order ("you")
  Main Agreement: Rotafern Subscription Terms
  Plan: Team, Business or Enterprise
  Home Region: Frankfurt
  Security contact: trust@rotafern.example
  Liability cap: Twice the fees paid in the last 12 months
  Courts: Harju County Court, Estonia

  This addendum is made up of the Cover Page, the Terms and three annexes. It is accepted when you place an Order. No separate signature is needed.

  TERMS

  1. Words we use

  "Workspace" means your account in our shift planning product. "Workspace Data" means personal data that you or your users put in the Workspace. "Vendor" means another company that processes Workspace Data for us. "Incident" means a security failure in which Workspace Data is lost, altered, destroyed, or seen by or released to someone who should not have it. Blocked login attempts and port scans are not Incidents. "Privacy Law" means the GDPR and the national laws that supplement it.

  2. Who does what

  2.1 You are the controller and we are your processor. You decide what goes into the Workspace and may change your directions at any time. It is your job to have a lawful ground for it, to tell your staff about it and to consult any works council.

  2.2 This addendum does not cover our invoices, our sales correspondence or visits to our marketing site.

  3. Staying in scope

  3.1 We do with Workspace Data what you have told us in writing to do, and nothing else. The Main Agreement, your admin settings and tickets from your admins all count as writing.

  3.2 Workspace Data stays in the Home Region. It leaves the EEA only if your admin switches on Overnight Support, which is your go-ahead for access from Canada, or you otherwise ask us in writing to send it abroad.

  3.3 The product is not built for medical records. Do not type diagnoses into the absence notes field.

  4. Keeping it safe

  4.1 We run a security programme sized to the sensitivity of Workspace Data and the harm its exposure could do, including the technical and organisational controls in Annex 2. We may swap a control for one at least as good.

  4.2 Nobody at Rotafern, employee or freelancer, gets production access until they have signed a non-disclosure undertaking that outlasts their engagement.

  5. Vendors

  5.1 By accepting this addendum you approve the Vendors in Annex 3 and give us general permission to appoint others.

  5.2 When a new Vendor has started work, we add it to our trust page in the next quarterly refresh. You can send us questions about it then.

  5.3 Each Vendor signs a contract holding it to the data protection commitments that we make to you here.

  6. Incidents

  6.1 If we learn of an Incident we will email your Workspace owner promptly, and always within 36 hours. We will not hold the message back to finish investigating.

  6.2 If you have to tell a regulator or your staff, we will supply the facts you need, including:
  (a) what happened and when;
  (b) roughly how many people and records are involved; and
  (c) what we have done about it,
  and we will help you prepare those notices.

  6.3 An Incident email is not an admission of fault.

  7. Help

  7.1 Admins can look up, export, fix and wipe any individual's profile. If someone exercises their privacy rights and those tools are not enough for you to answer, open a ticket and we will do the rest within five working days.

  7.2 Doing a DPIA on your use of Rotafern, or clearing it with your regulator before launch? We will give you reasonable input for both.

  8. Checking on us

  8.1 Ask, and we will send our latest assurance report, a penetration test summary and whatever else you reasonably need to see that we are keeping to this addendum.

  8.2 You, or an outside firm you pick, may also come and examine our systems and offices once a year, and again after an Incident. Give us three weeks' warning. We will make the right engineers available. Each side pays its own costs.

  9. Leaving

  Thirty days after your subscription ends we erase the Workspace. Backups roll off 35 days later. Erasure is the only option we offer at that stage; we do not hand back a copy.

  10. Integrations and previews

  10.1 Payroll and calendar apps in our marketplace are sold by their own publishers on their own terms. We do not promise that any app will stay listed or keep working after an API version is retired.

  10.2 Features marked "Labs" are free, may be withdrawn without warning and do not earn service credits. Feedback you give on them is ours to use.

  11. The rest

  11.1 If documents conflict, this addendum wins over the Main Agreement, and the Cover Page wins over these Terms. Each party's total liability is limited to the cap on the Cover Page, however many of your group companies share the Workspace.

  11.2 Either party may assign this addendum along with the Main Agreement to a buyer of its business. Legal notices go by email and count as received on the next working day. Estonian law applies. Translations are for convenience, and the English version governs.

  11.3 If you bought through a reseller, billing questions and refunds go through them. A reseller cannot change this addendum or make promises for us. If a court finds part of it unenforceable, the rest keeps working. Nobody other than you and us has rights under it.

  ANNEX 1: THE PROCESSING

  What it is about: Supply of the Rotafern scheduling and time clock service.
  How long: Your subscription, plus the wind-down period in section 9.
  What we do and why: Host, sort, calculate and send records so that you can build rotas, track attendance and prepare payroll.
  Whose data: Your employees, agency temps, apprentices and managers.
  Which data: Name, work email, mobile number, staff ID, photo, hourly rate, availability, clock-in times and location, leave dates.
  Frequency: Continuous.

  ANNEX 2: CONTROLS

  - Encryption in transit and at rest, with keys rotated yearly.
  - Hardware security keys for all staff logins.
  - Production access granted per task and expiring after eight hours.
  - Peer review of every code change; dependency scanning on every build.
  - Nightly backups to a second facility, with restores rehearsed twice a year.
  - Managed laptops with remote wipe.
  - Logical separation between Workspaces.

  ANNEX 3: VENDORS

  Steinwolke Hosting GmbH | Servers and storage | Germany
  Pigeonnier SAS | Email and text messages | France
  Tamarack Desk Inc. | Overnight Support, if enabled | Canada
